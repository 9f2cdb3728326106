package lit

import (
	"cmp"
	"fmt"
	"testing"
)

func TestRuns(t *testing.T) {
	for script, want := range map[string]string{
		"opt < %s -passes=instcombine -S | FileCheck %s":                                           "[{1 [[-passes=instcombine]] [CHECK] <nil>}]",
		"opt -S %s -o - -passes='a<b>,c' -mtriple x|FileCheck -check-prefix A %s":                  "[{1 [[-passes=a<b>,c -mtriple=x]] [A] <nil>}]",
		`opt <%s -data-layout="e|n" -O2 2>&1| FileCheck %s --check-prefixes=A,B`:                   "[{1 [[-data-layout=e|n -O2]] [A B] <nil>}]",
		"opt -O1 \\\n; RUN: < %s \\\n; RUN: | opt-22 -O2 > %t && grep x %t":                        "[{1 [[-O1] [-O2]] [] <nil>}]",
		"llvm-as < %s | opt -O1 -disable-output | not grep x":                                      "[{1 [[-O1]] [] <nil>}]",
		"opt -O1 %s; rm -f %t\n; RUN: opt -O2 %s -o %t.bc":                                         "[{1 [[-O1]] [] <nil>} {2 [[-O2]] [] <nil>}]",
		"not opt -passes=verify %s 2>&1 | FileCheck %s":                                            "[]",
		"sed s/T/float/ %s | opt -O1":                                                              "[{1 [[-O1]] [] opt does not read the test file as it is}]",
		"opt -load-pass-plugin=p.so %s":                                                            "[{1 [[-load-pass-plugin=p.so]] [] -load-pass-plugin=p.so names a file or a program}]",
		"opt %s -pass-remarks-output out.yaml":                                                     "[{1 [[-pass-remarks-output=out.yaml]] [] -pass-remarks-output=out.yaml names a file or a program}]",
		"opt %s @flags.txt":                                                                        "[{1 [[@flags.txt]] [] @flags.txt names a file or a program}]",
		"%if x86-registered-target %{ opt %s %}":                                                   "[{1 [] [] %if is not evaluated}]",
		"opt %s -O1 -S > %t\n; RUN: FileCheck %s < %t":                                             "[{1 [[-O1]] [] <nil>} {2 [[-O1]] [CHECK] <nil>}]",
		"opt %s -O1 -o %t.bc; opt -S %t.bc -O2 >%t2; FileCheck --input-file %t2 %s":                "[{1 [[-O1]] [] <nil>} {1 [[-O1] [-O2]] [] <nil>} {1 [[-O1] [-O2]] [CHECK] <nil>}]",
		"opt %s -O1 2> %t; cat %t | FileCheck %s":                                                  "[{1 [[-O1]] [] <nil>} {1 [] [CHECK] FileCheck does not read what opt makes of the test}]",
		"opt %s -O1 | sed s/a/b/ | FileCheck %s":                                                   "[{1 [[-O1]] [CHECK] FileCheck does not read what opt makes of the test}]",
		"opt %s -O1 | FileCheck %S/other.ll":                                                       "[{1 [[-O1]] [CHECK] FileCheck takes its directives from another file}]",
		"env -u A B=c opt %s -O1":                                                                  "[{1 [[-O1]] [] <nil>}]",
		"opt %s -passes=inst\\\n; RUN:combine":                                                     "[{1 [[-passes=instcombine]] [] <nil>}]",
		"true\n// a RUN: opt %s -O1\n; END. not yet\n; RUN: opt %s -O2\n; END.\n; RUN: opt %s -O3": "[{2 [[-O1]] [] <nil>} {4 [[-O2]] [] <nil>}]",
		"true\n; DEFINE: %{l} = 1\n; DEFINE: %{o} = opt \\\n; DEFINE: -O%{l}\n; RUN: %{o} %s\n; REDEFINE: %{l} = 2\n; RUN: %{o} %s": "[{5 [[-O1]] [] <nil>} {7 [[-O2]] [] <nil>}]",
		"cp %s %t; A=b opt %t -O1 | tee %t2 | FileCheck %s":                                                                         "[{1 [[-O1]] [CHECK] <nil>}]",
		"%opt %s":              "[{1 [] [] %opt is not defined in the test}]",
		"opt %s -passes='open": "[{1 [] [] EOF found when expecting closing quote}]",
	} {
		var runs []string
		for _, run := range Runs("; RUN: " + script + "\n") {
			runs = append(runs, fmt.Sprint("{", run.Line, run.Stages, run.Prefixes, cmp.Or(run.Err, run.Foreign), "}"))
		}
		if got := fmt.Sprint(runs); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestOptOnMoreThanTheTest(t *testing.T) {
	for _, line := range []string{
		"echo x | cat - %s | opt -S", "cat %S/a.ll %s | opt -S", "echo x > %t; cat %s >> %t; opt -S %t", "cp %s %t; sed -i s/a/b/ %t; opt -S %t",
		"llvm-as -data-layout=E < %s | opt -S",
	} {
		if runs := Runs("; RUN: " + line); len(runs) != 1 || runs[0].Err == nil {
			t.Errorf("%s: %v", line, runs)
		}
	}
}
