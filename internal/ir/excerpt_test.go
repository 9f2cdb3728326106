package ir

import (
	"slices"
	"strings"
	"testing"
)

const withTable = `@table = constant [1 x ptr] [ptr @pointed]
@count = internal global i8 0
define internal void @pointed() { store i8 1, ptr @count ret void }
define void @f() { load ptr, ptr @table, !tbaa !0 ret void }
define void @other() { store i8 2, ptr @count ret void }
!0 = !{!"kept"}
`

func TestOnlyWhatAFunctionReachesIsRead(t *testing.T) {
	file, err := ParseOnly("t.ll", withTable, func(name string) bool { return name == "f" })
	if err != nil {
		t.Fatal(err)
	}
	if m := file.Module; m.Function("pointed").Skipped || !m.Function("other").Skipped {
		t.Errorf("got %s", m)
	}
	e := file.Module.Function("f").Excerpt()
	if want := strings.Replace(withTable, "define void @other() { store i8 2, ptr @count ret void }", "", 1); e.Text != want {
		t.Errorf("the excerpt is\n%s", e.Text)
	}
	if !slices.Equal(e.Definitions, []string{"pointed", "f"}) || len(e.Shared) != 1 || e.Shared[0].Name != "count" {
		t.Errorf("it defines %v, and shares %v", e.Definitions, e.Shared)
	}
}
