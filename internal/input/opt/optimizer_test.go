package opt

import (
	"strings"
	"testing"

	"fpverify/internal/input/files"
	"fpverify/internal/system/tool"
)

func TestRenumberedFunctionIsNotPaired(t *testing.T) {
	opt, err := tool.FindLLVM("opt")
	if err != nil {
		t.Skip(err)
	}
	const text = "define internal float @0() {\nret float 1.0\n}\ndefine float @1() {\nret float 2.0\n}\n"
	set := Optimizer{Opt: opt, Pipeline: "globaldce"}.Pairs(t.Context(), files.File{Name: "t.ll", Text: text})
	if len(set.Pairs) != 2 || !strings.Contains(set.Pairs[0].Problem, "another number") {
		t.Errorf("got %v", set)
	}
}
