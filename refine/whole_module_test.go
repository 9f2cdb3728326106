package refine_test

import (
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
)

// TestKnowledgeOfTheWholeModule checks that a target is refuted only if no view of all uses of a local symbol explains it.
func TestKnowledgeOfTheWholeModule(t *testing.T) {
	const (
		variable = "@v = internal global i32 1\n"
		load     = "%r = load i32, ptr @v"
		store    = "store i32 %x, ptr @v"
		folded   = "%r = add i32 1, 0"
		loads    = "define i32 @f() {\n" + load + "\nret i32 %r\n}\n"
		stores   = "define void @f(i32 %x) {\n" + store + "\nret void\n}\n"
		helper   = "define internal i32 @f(i32 %x) {\n%r = add i32 %x, 2\nret i32 %r\n}\n"
		call     = "%r = call i32 @f(i32 3)"
	)
	other := func(body string) string { return "define void @other(i32 %x, ptr %p) {\n" + body + "\nret void\n}" }
	storing := func(value string) string { return strings.Replace(stores, "%x, ptr", value+", ptr", 1) }
	for _, c := range []struct {
		name, module, from, to string
		want                   verdict.Verdict
	}{
		{"never written", variable + loads, load, folded, verdict.Unknown},
		{"load left unused", variable + loads, "ret i32 %r", "ret i32 1", verdict.Unknown},
		{"given its own value", variable + loads + other("store i32 1, ptr @v"), load, folded, verdict.Unknown},
		{"written elsewhere", variable + loads + other(store), load, folded, verdict.Invalid},
		{"handed out", variable + loads + other("store ptr @v, ptr %p"), load, folded, verdict.Invalid},
		{"seen by other modules", "@v = global i32 1\n" + loads, load, folded, verdict.Invalid},
		{"never read", variable + stores, store, "", verdict.Unknown},
		{"read elsewhere", variable + stores + other(load+"\nstore i32 %r, ptr %p"), store, "", verdict.Invalid},
		{"left as it is", variable + storing("1") + other(load+"\nstore i32 %r, ptr %p"), "store i32 1, ptr @v", "", verdict.Unknown},
		{"set to another constant", variable + storing("2") + other(load+"\nstore i32 %r, ptr %p"), "store i32 2, ptr @v", "", verdict.Invalid},
		{"constant argument", helper + other(call), "%x, 2", "3, 2", verdict.Unknown},
		{"argument in a range", helper + other(call), "@f(i32 %x)", "@f(i32 range(i32 0, 4) %x)", verdict.Unknown},
		{"unused result", helper + other(call), "ret i32 %r", "ret i32 poison", verdict.Unknown},
		{"wrong body", helper + other(call), "%x, 2", "%x, 4", verdict.Invalid},
		{"no caller", helper, "%x, 2", "3, 2", verdict.Invalid},
		{"address taken", helper + other(call+"\nstore ptr @f, ptr %p"), "%x, 2", "3, 2", verdict.Invalid},
	} {
		onlyF := func(t *testing.T, module string) *ir.Function {
			t.Helper()
			file, err := ir.ParseOnly("module.ll", module, func(name string) bool { return name == "f" })
			if err != nil {
				t.Fatal(err)
			}
			return file.Module.Function("f")
		}
		for _, read := range []func(*testing.T, string) *ir.Function{functionF, onlyF} {
			r := refine.Pair(t.Context(), read(t, c.module), read(t, strings.Replace(c.module, c.from, c.to, 1)), verdict.Options{})
			if r.Verdict != c.want {
				t.Errorf("%s: %s (%s), want %s", c.name, r.Verdict, r.Reason, c.want)
			}
		}
	}
}
