package halves

import "testing"

const (
	shared = "target triple = \"wasm32\"\n\n"
	source = "; before\ndefine { half } @\"a;b}\"(half %x) #0\n{ ; }\n  ret { half } { half 1.0 }\n}\n"
	target = "; after\ndefine half @tgt() { ret half 0.0 }\n"
	group  = "\nattributes #0 = { nounwind }\n"
	whole  = shared + source + "\n" + target + group
)

func TestWithout(t *testing.T) {
	for name, want := range map[string]string{"tgt": shared + source + group, "a;b}": shared + target + group, "other": whole} {
		if got := Without(whole, func(d Definition) bool { return d.Name == name }); got != want {
			t.Errorf("without @%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestAnUnclosedFunctionEndsAtTheNext(t *testing.T) {
	const unclosed = "define void @src() {\n  ret void\n"
	if got := Without(unclosed+"define void @tgt() {\n}", func(d Definition) bool { return d.Name == "tgt" }); got != unclosed {
		t.Errorf("got\n%s", got)
	}
}

func TestReplace(t *testing.T) {
	if got, ok := Replace(whole, "tgt", "define void @tgt() {\n}\n"); !ok || got != shared+source+"\n; after\ndefine void @tgt() {\n}\n"+group {
		t.Errorf("got %v and\n%s", ok, got)
	}
}
