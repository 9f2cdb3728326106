//go:build linux

package main

import (
	"context"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// The fakes act as each function's name says, and log their arguments beside themselves.
const (
	fakeFpverify = `#!/bin/sh
echo "$(nproc) $*" >>"$0.log"
for word; do
	case $word in
	--func=crash) echo 'it broke' >&2; exit 2 ;;
	--func=odd) echo '{"function":"odd","verdict":"unsupported","ms":0}' ;;
	--func=late) echo '{"function":"late","verdict":"valid","ms":900}' ;;
	--func=*) echo "{\"function\":\"${word#*=}\",\"verdict\":\"valid\",\"ms\":2}" ;;
	esac
done
`
	fakeAlive = `#!/bin/sh
echo "$(nproc) $*" >>"$0.log"
for word; do
	case $word in --func=*) name=${word#*=} ;; *) continue ;; esac
	case $name in
	odd) echo "ERROR: Unsupported type: x86_fp80"; echo "ERROR: Could not translate 'odd' to Alive IR"; continue ;;
	crash) kill -s SEGV $$ ;;
	esac
	printf '\n--------\ndefine float @%s() {\n}\n=>\ndefine float @%s() {\n}\n' "$name" "$name"
	case $name in
	late) sleep 600 ;;
	wrong) printf "Transformation doesn't verify!\n\nERROR: Value mismatch\n\n" ;;
	untyped) printf "Transformation doesn't verify!\nERROR: program doesn't type check!\n\n" ;;
	vague) printf "ERROR: Couldn't prove the correctness of the transformation\nERROR: Timeout\n\n" ;;
	*) printf 'Transformation seems to be correct!\n\n' ;;
	esac
done
`
)

func defining(names ...string) (text string) {
	for _, name := range names {
		text += "define float @" + name + "(float %x) {\n  ret float %x\n}\n"
	}
	return text
}

// inFolder makes a new working directory with those files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func bench(t *testing.T, args string) (stdout, stderr string, err error) {
	var out, log strings.Builder
	err = run(t.Context(), strings.Fields(args), &out, &log)
	return out.String(), log.String(), err
}

func wantMatches(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			t.Errorf("no %q in\n%s", pattern, text)
		}
	}
}

func TestSolversGetThePlainEncoding(t *testing.T) {
	module := defining("fine", "late")
	inFolder(t, map[string]string{"fp": fakeFpverify, "pairs/m.src.ll": module, "pairs/m.tgt.ll": module})
	stdout, _, err := bench(t, "-fpverify ./fp -solvers z3,cvc5 -timeout 500ms -plot plot.svg pairs")
	if err != nil {
		t.Fatal(err)
	}
	wantMatches(t, stdout, `^2 pairs, 500 ms each +fpverify +z3 +cvc5$`, `^Opposite verdicts +0$`)
	wantMatches(t, read(t, "fp.log"), `\A.*0.5s --func=fine .*\n.*0.5s --no-shortcuts --solver=z3 --func=fine .*\n.*0.5s --no-shortcuts --solver=cvc5 --func=fine .*\n\z`)
	wantMatches(t, read(t, "plot.svg"), `>cvc5`)
}

func TestComparesBothTools(t *testing.T) {
	module := defining("wrong", "odd", "late", "untyped", "vague", "fine", "crash", "last")
	inFolder(t, map[string]string{"fp": fakeFpverify, "alive": fakeAlive, "pairs/a/m.src.ll": module, "pairs/a/m.tgt.ll": module})
	stdout, stderr, err := bench(t, "-fpverify ./fp -alive-tv ./alive -timeout 500ms -plot plot.svg -table out.tsv pairs")
	if err != nil {
		t.Fatal(err)
	}
	wantMatches(t, stdout, `^8 pairs, 500 ms each +fpverify +Alive2$`, `^Decided +4 \(50.00%\) +3 \(37.50%\)$`, `^Geometric mean of 2 `, `^Opposite verdicts +1$`)
	wantMatches(t, stderr, `fpverify failed on a/m: exit status 2 "it broke"`, `Alive2 failed on a/m: signal: segmentation fault`)
	wantMatches(t, read(t, "fp.log"), `\A1 --json --jobs=1 --timeout=0.5s --func=wrong .* --func=last pairs/a/m.src.ll pairs/a/m.tgt.ll\n\z`)
	wantMatches(t, read(t, "alive.log"), `\A1 .*\n1 \S+ \S+ --func=untyped .*\n1 \S+ \S+ --func=last pairs/a/m.src.ll \S+\n\z`)
	want := `module function fpverify fpverify_ms alive2 alive2_ms
a/m wrong valid invalid
a/m odd unsupported unsupported
a/m late timeout timeout
a/m untyped valid unsupported
a/m vague valid unknown
a/m fine valid valid
a/m crash missing unknown
a/m last missing valid
`
	verdicts := regexp.MustCompile(`\t[\d.]+`).ReplaceAllString(read(t, "out.tsv"), "")
	if diff := cmp.Diff(want, strings.ReplaceAll(verdicts, "\t", " ")); diff != "" {
		t.Error(diff)
	}
	wantMatches(t, read(t, "plot.svg"), `Alive2: 3 \(37.50%\) decided`)
}

func TestAliveIsTimedFromVerdictToVerdict(t *testing.T) {
	tr := transcript{limit: 100, outcomes: map[string]outcome{}, rest: []string{"f", "f2", "g"}}
	tr.read("define i1 @f() {", 50)
	tr.read("Transformation seems to be correct! (syntactically equal)", 57)
	tr.read("define i1 @f2() {", 60)
	tr.read("Transformation doesn't verify!", 77)
	want := map[string]outcome{"f": {"valid", 7}, "f2": {"invalid", 20}}
	if fmt.Sprint(tr.outcomes) != fmt.Sprint(want) || tr.startUp != 50 || tr.deadline != 177 {
		t.Errorf("got %+v", tr)
	}
}

func TestAliveGetsTargetsUnderTheirSourcesNames(t *testing.T) {
	inFolder(t, map[string]string{"both.ll": defining("src", "tgt", "src2", "tgt2", "tgt_alone"), "lone.ll": defining("g")})
	for want, m := range map[string]module{
		defining("tgt", "src", "tgt2", "src2", "tgt_alone"): {files: []string{"both.ll"}, functions: []string{"src", "src2"}},
		read(t, "both.ll"): {files: []string{"", "both.ll"}, functions: []string{"src", "tgt"}},
		defining("f"):      {files: []string{"", "lone.ll"}, functions: []string{"f"}},
	} {
		t.Setenv("TMPDIR", ".")
		if path, err := targetByName(m); err != nil || read(t, path) != want {
			t.Errorf("%v: got %v and\n%s", m, err, read(t, path))
		}
	}
}

func TestSelectsPairs(t *testing.T) {
	inFolder(t, map[string]string{
		"p/x/m.src.ll": defining("f", `"g h"`, "dropped"), "p/x/m.tgt.ll": defining(`"g h"`, "f"), "p/x/m.bad.ll": defining("src", "tgt"),
		"p/one.ll": defining("helper", "src", "tgt", "src_a", "tgt_a", "src3"), "p/arrow.ll": defining("f") + "=>\n" + defining("f"),
		"p/notes.txt": defining("src", "tgt"),
		"list.tsv":    "function\tmodule\ttags\r\nf\tx/m\tloop,call\r\nsrc\tone\t-\r\n",
	})
	for s, want := range map[selection]string{
		{}:                                    "[{arrow [p/arrow.ll] [f]} {one [p/one.ll] [src src_a]} {x/m [p/x/m.src.ll p/x/m.tgt.ll] [f g h]}]",
		{match: "^one@.*a$"}:                  "[{one [p/one.ll] [src_a]}]",
		{list: "list.tsv", match: "x/"}:       "[{x/m [p/x/m.src.ll p/x/m.tgt.ll] [f]}]",
		{list: "list.tsv", without: "a,call"}: "[{one [p/one.ll] [src]}]",
	} {
		if got, err := findModules("p", s); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%+v: got %v, %v", s, got, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	inFolder(t, map[string]string{
		"fp": fakeFpverify, "p/m.ll": defining("src", "tgt"), "half/m.src.ll": defining("f"),
		"short.tsv": "module\tfunction\nm\n", "other.tsv": "name\n",
	})
	for args, want := range map[string]string{
		"":                        "one folder",
		"-timeout 0s p":           "positive",
		"nowhere":                 "reading nowhere",
		"half":                    "m.tgt.ll",
		"-match zzz p":            "no pair",
		"-match ( p":              "regexp",
		"-without loop p":         "needs -list",
		"-list short.tsv p":       "short.tsv:2:",
		"-list other.tsv p":       "other.tsv:1:",
		"-fpverify ./absent p":    "absent",
		"-alive-tv ./absent p":    "absent",
		"-plot nowhere/out.svg p": "out.svg",
		"-scaling":                "proved 0 of 1",
	} {
		if _, _, err := bench(t, "-fpverify ./fp "+args); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func exampleTallies() []tally {
	const ms = time.Millisecond
	return []tally{
		{"fpverify", []outcome{{"valid", 0}, {"conditional", 10 * ms}, {"invalid", 100 * ms}, {"valid", 1000 * ms}}, 1200 * ms, 30 << 20},
		{"Alive2", []outcome{{"invalid", 10 * ms}, {"valid", 160 * ms}, {"timeout", 1000 * ms}, {"unsupported", ms}}, 3000 * ms, 90 << 20},
	}
}

func TestSummary(t *testing.T) {
	want := `4 pairs, 1 s each|fpverify|Alive2
Decided|4 (100.00%)|2 (50.00%)
Decided within 100 ms|3 (75.00%)|1 (25.00%)
50th percentile|10 ms|160 ms
90th percentile|1 s|undecided
99th percentile|1 s|undecided
Peak memory|30 MB|90 MB
Total time|1.2 s|3 s|2.5×
Geometric mean of 2 decided by all|1 ms|40 ms|40.0×
Opposite verdicts|1
`
	if diff := cmp.Diff(want, regexp.MustCompile("  +").ReplaceAllString(summary(exampleTallies(), time.Second), "|")); diff != "" {
		t.Error(diff)
	}
}

func TestCactusPlotsDecidedPairsOnALogScale(t *testing.T) {
	type curve struct {
		Points string `xml:"points,attr"`
	}
	var svg struct {
		Curves []curve `xml:"polyline"`
	}
	err := xml.Unmarshal([]byte(cactus(exampleTallies(), time.Second)), &svg)
	want := []curve{{"70,346.0 225.0,346.0 380.0,195.0 535.0,119.5 690.0,44.0"}, {"70,195.0 225.0,195.0 380.0,104.1"}}
	if err != nil || !slices.Equal(svg.Curves, want) {
		t.Errorf("got %v, %v", svg.Curves, err)
	}
}

// No one process holds 100 MB, and job control gives each a group of its own, as fpverify does.
func TestPeakMemoryAddsUpWorkers(t *testing.T) {
	const worker = `dd if=/dev/zero bs=60M count=1 status=none | sleep 1`
	p := process{command: []string{"bash", "-c", "set -m; " + worker + " & " + worker + " & wait"}, deadline: time.Minute}
	if u, err := p.run(t.Context()); err != nil || u.peak < 120<<20 {
		t.Errorf("got %+v, %v", u, err)
	}
}

func TestCancellingKillsTheTool(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := process{command: []string{"sh", "-c", "sleep 600 & echo started; wait"}, deadline: time.Hour}
	p.hear = func(string, time.Duration) { cancel() }
	if u, err := p.run(ctx); err == nil || u.status != -1 {
		t.Errorf("got %+v, %v", u, err)
	}
}

func TestScalingReportsEachRatio(t *testing.T) {
	inFolder(t, map[string]string{"fp": `#!/bin/sh
echo "$2 $(grep -c ' = ' "$5")" >>"$0.log"
sed -n 's/^define.*@\(f[0-9]*\).*/{"function":"\1","verdict":"valid","ms":1}/p' "$4"
`})
	stdout, _, err := bench(t, "-fpverify ./fp -scaling")
	if err != nil {
		t.Fatal(err)
	}
	const figures = ` .* m?s → .* m?s +[\d.]+× +\d+ MB → \d+ MB +[\d.]+×$`
	wantMatches(t, stdout, "instructions"+figures, "→ 10,000 functions"+figures, "lanes"+figures, "jobs,"+figures)
	runs := strings.Join(slices.Compact(strings.Split(strings.ReplaceAll(read(t, "fp.log"), "--jobs=", ""), "\n")), ",")
	if want := "1 100,1 1000,1 2000,1 20000,1 1,2 20000,1 20000,"; runs != want {
		t.Errorf("got the jobs and instructions %s, want %s", runs, want)
	}
}

func TestLLVMFoldsEachGeneratedPairToOneFunction(t *testing.T) {
	for i, generate := range []generator{longFunction, manyFunctions, wideVector} {
		var before, after [2]string
		for side := range 2 {
			file := filepath.Join(t.TempDir(), "m.ll")
			if _, err := generate.write(file, 80, side == 1); err != nil {
				t.Fatal(err)
			}
			opt := exec.Command("opt-22", "-S", "-passes=function(instcombine,reassociate),strip")
			before[side] = read(t, file)
			opt.Stdin = strings.NewReader(before[side])
			folded, err := opt.CombinedOutput()
			if after[side] = string(folded); err != nil {
				t.Fatalf("generator %d: %v: %s", i, err, folded)
			}
		}
		if diff := cmp.Diff(after[0], after[1]); diff != "" || before[0] == before[1] {
			t.Errorf("generator %d: %s", i, diff)
		}
	}
}
