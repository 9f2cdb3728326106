package lit

import (
	"fmt"
	"testing"
)

func TestRuns(t *testing.T) {
	for script, want := range map[string]string{
		"opt < %s -passes=instcombine -S | FileCheck %s":                          "[{1 [[-passes=instcombine]] [CHECK] <nil>}]",
		"opt -S %s -o - -passes='a<b>,c' -mtriple x|FileCheck -check-prefix A %s": "[{1 [[-passes=a<b>,c -mtriple=x]] [A] <nil>}]",
		`opt <%s -data-layout="e|n" -O2 2>&1| FileCheck %s --check-prefixes=A,B`:  "[{1 [[-data-layout=e|n -O2]] [A B] <nil>}]",
		"opt -O1 \\\n; RUN: < %s \\\n; RUN: | opt-22 -O2 > %t && grep x %t":       "[{1 [[-O1] [-O2]] [] <nil>}]",
		"llvm-as < %s | opt -O1 -disable-output | not grep x":                     "[{1 [[-O1]] [] <nil>}]",
		"opt -O1 %s; rm -f %t\n; RUN: opt -O2 %s -o %t.bc":                        "[{1 [[-O1]] [] <nil>} {2 [[-O2]] [] <nil>}]",
		"not opt -passes=verify %s 2>&1 | FileCheck %s":                           "[]",
		"sed s/T/float/ %s | opt -O1":                                             "[{1 [[-O1]] [] opt does not read the test file as it is}]",
		"opt -load-pass-plugin=p.so %s":                                           "[{1 [[-load-pass-plugin=p.so]] [] -load-pass-plugin=p.so names a file or a program}]",
		"opt %s -pass-remarks-output out.yaml":                                    "[{1 [[-pass-remarks-output=out.yaml]] [] -pass-remarks-output=out.yaml names a file or a program}]",
		"opt %s @flags.txt":                                                       "[{1 [[@flags.txt]] [] @flags.txt names a file or a program}]",
		"%if x86-registered-target %{ opt %s %}":                                  "[{1 [] [] %if is not evaluated}]",
		"opt %s -passes='open":                                                    "[{1 [] [] EOF found when expecting closing quote}]",
	} {
		if got := fmt.Sprint(Runs("; RUN: " + script + "\n")); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
}
