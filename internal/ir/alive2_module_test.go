package ir

import (
	"fmt"
	"strings"
	"testing"
)

func TestArrowsThatWouldChangeTheirMeaning(t *testing.T) {
	const (
		plain   = "define void @f() #0 {\nret void\n}\n"
		pair    = plain + "=>\n" + plain
		grouped = "attributes #0 = { noreturn }\n"
	)
	for text, want := range map[string]string{
		grouped + pair + Rule + "\n" + pair:                                                        "defined only in another part",
		pair + Rule + "\n" + pair + grouped:                                                        "defined only in another part",
		pair + plain + "=>\ndefine void @f() {\ncall void @f()\nret void\n}\n":                     "or an earlier one of that name",
		pair + Rule + "\n" + pair + "define void @src() {ret void}\ndefine void @tgt() {ret void}": "has no '=>'",
		"declare void @f() denormal_fpenv(float: ieee, preservesign)":                              "malformed denormal mode",
	} {
		file, err := Parse("t.ll", text)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(file.Errors)
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %q, from\n%s", got, want, text)
		}
	}
}

func TestArgumentKeepsAttributesThatAlive2DidNotRepeat(t *testing.T) {
	const function = "define void @f(i8 signext %%x) {\ncall void @g(i8 %s %%x)\nret void\n}\n"
	for inTarget, isOwn := range map[string]bool{"": true, "signext": false} {
		file, err := Parse("t.ll", fmt.Sprintf(Rule[2:]+"\ndeclare void @g(i8)\n"+function+"=>\n"+function, "signext", inTarget))
		if err != nil {
			t.Fatal(err)
		}
		if call := file.Module.Function("f").Blocks[0].Instrs[0].Call; call.ArgAttrs[0].Has("signext") != isOwn {
			t.Errorf("with %q in the target, the source passes %q", inTarget, call.ArgAttrs[0])
		}
	}
}

func TestANodeMayFollowAVariableThatNamesIt(t *testing.T) {
	file, err := Parse("t.ll", "@g = global i8 0, !type !0\n!0 = !{i64 0}\n")
	if err != nil || len(file.Module.Global("g").Metadata) != 1 {
		t.Errorf("got %v", err)
	}
}
