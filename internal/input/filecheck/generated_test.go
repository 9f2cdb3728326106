package filecheck

import (
	"strings"
	"testing"

	"fpverify/internal/input/files"
)

func TestOnlyWhatTheScriptWritesIsWhole(t *testing.T) {
	const test = generated + `; RUN: opt < %s -S | FileCheck %s
@t = constant float 1.0
; CHECK: @t = constant float 1.000000e+00
define float @f(ptr %p, ptr %p2) {
; CHECK-LABEL: @f(
; CHECK-NEXT: [[G:%.*]] = getelementptr float, ptr %p, i64 1
; CHECK-NEXT: [[V:%.*]] = load float, ptr @t, align 4
; CHECK-NEXT: [[W:%.*]] = call float @k()
; CHECK-NEXT: [[R:%.*]] = fadd float [[V]], 2.000000e+00
; CHECK-NEXT: ret float [[R]]
  ret float 3.0
}
declare float @k()
`
	for _, c := range [][2]string{
		{"", ""},
		{"2.000000e+00", "2.0"},
		{"2.000000e+00", "0x000"},
		{"float 1.000000e+00", "float 1.0"},
		{"float 1.000000e+00", "float"},
		{", align 4", ""},
		{", i64 1", ""},
		{"[[W:%.*]] = call", "call"},
		{"[[W:%.*]] = call float @k()", "[[W:%.*]] = freeze ptr %p"},
		{"ptr %p, i64", "ptr [[P:%?.*]], i64"},
		{"LABEL: @f(", "LABEL: @f(ptr %p"},
		{"LABEL: @f(", "LABEL: define float @f("},
		{"declare float @k()", "declare float @k()\n; CHECK: declare float @k()"},
		{"-LABEL: @f(", ": @f("},
		{"LABEL: @f(", "LABEL: define float @f({{.*}}) {"},
		{"LABEL: @f(", "LABEL: define float @f(ptr %p, ptr %p2)\n; CHECK-SAME: {"},
		{"align 4", "align 4\n; CHECK-SAME: {{.*}}"},
		{"constant float 1.000000e+00", "constant\n; CHECK-SAME: float 1.000000e+00"},
		{"have been", "were once"},
		{"; NOTE", "; Edited.\n; NOTE"},
		{".py", ".py UTC_ARGS: --scrub"},
	} {
		set := Reader{}.Pairs(files.File{Text: strings.Replace(test, c[0], c[1], 1)})
		if len(set.Pairs) != 1 || set.Pairs[0].Problem != "" || (len(set.Pairs[0].Assumes) > 0) != (c[0] != "") {
			t.Errorf("with %q for %q: got %+v", c[1], c[0], set)
		}
	}
}
