package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"math/big"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/renderer/html"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/verdict"
)

// oddName has characters that mean something in each format.
const oddName = "a`<b>*c*```%,:\x1b[2J\n::notice"

func entry(t *testing.T, name string, v verdict.Verdict) *Entry {
	t.Helper()
	const body = "(float %x) {\n  %r = fneg float %x\n  ret float %r\n}\n"
	pair := pairs.Matcher{}.InFile(files.File{Name: "t.ll", Text: "define float @src" + body + "define float @tgt" + body}).Pairs[0]
	pair.Name, pair.Source.Name = name, name
	e := &Entry{Pair: pair, Result: verdict.Result{Verdict: v, NaN: "generic"}}
	if v == verdict.Invalid {
		instr := pair.Source.Blocks[0].Instrs[0]
		nan := verdict.Value{Type: instr.Type, Bits: big.NewInt(0x7fc00000)}
		run := verdict.Run{
			Steps: []verdict.Step{{Instr: instr, Value: nan}}, Value: &nan,
			Choices: []verdict.Choice{{Instr: instr, Kind: verdict.PositiveNaN}},
		}
		e.Result.Kind, e.Result.Reason = verdict.KindValue, "the fault of "+name
		e.Result.Example = &verdict.Example{
			Inputs: []verdict.Named{{Name: "%x", Value: verdict.Value{Type: instr.Type, Poison: true}}}, Source: run, Target: run,
			Allowed: verdict.Set{Lanes: []verdict.LaneSet{{Members: []verdict.Member{{Value: nan, Rules: []string{"preferred"}}}}}},
		}
	}
	return e
}

func write(t *testing.T, format string, opts Options, entries ...*Entry) string {
	t.Helper()
	var out bytes.Buffer
	w, err := New(format, &out, opts)
	if err != nil {
		t.Fatal(err)
	}
	var tally Tally
	for _, e := range entries {
		tally.Add(e)
		if err := w.Write(e); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(tally, true); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}

func TestTextPutsFailuresFirst(t *testing.T) {
	text := write(t, "text", Options{Replay: true, Switches: []string{"--nan=x86"}},
		entry(t, "good", verdict.Conditional), entry(t, "slow", verdict.Unknown), entry(t, "bad one", verdict.Invalid))
	wantInOrder(t, text, "t.ll:1: @bad one\n", "\n=>\n", "Transformation doesn't verify!\n", "ERROR: Value mismatch\n",
		"Example:\nfloat %x = poison\n", "Source:\n", "Target:\n", "choice at %r: NaN sign: positive\n",
		"Target value: #x7fc00000 (QNaN)", "Source allows:\n", ": preferred\n", "Cause: the fault of bad one\n",
		"Replay: fpverify eval t.ll --func 'bad one' --nan=x86 -- poison\n",
		"@slow\n", "@good\nTransformation seems to be correct! (conditional)\n",
		"Summary:\n  1 correct transformations\n  1 incorrect transformations\n  1 failed-to-prove transformations\n  0 Alive2 errors\n")
}

func TestColourAddsNothingElse(t *testing.T) {
	e := entry(t, "f", verdict.Invalid)
	coloured := write(t, "text", Options{Color: true}, e)
	stripped := strings.NewReplacer("\x1b[31m", "", "\x1b[1m", "", "\x1b[0m", "", "\x1b[22m", "").Replace(coloured)
	if stripped == coloured || stripped != write(t, "text", Options{}, e) {
		t.Errorf("got %q", coloured)
	}
}

func TestNamesStayText(t *testing.T) {
	outputs := make(map[string]string)
	for _, format := range Formats() {
		outputs[format] = write(t, format, Options{Replay: true}, entry(t, oddName, verdict.Invalid))
		if strings.Contains(outputs[format], "\x1b") || strings.Contains(outputs[format], "\n::notice") {
			t.Errorf("%s has a raw control character:\n%q", format, outputs[format])
		}
	}
	var record struct{ Function string }
	if err := json.Unmarshal([]byte(outputs["json"]), &record); err != nil || record.Function != oddName {
		t.Errorf("JSON: got %q, %v", record.Function, err)
	}
	var suites junitSuites
	if err := xml.Unmarshal([]byte(outputs["junit"]), &suites); err != nil || suites.Suite.Cases[0].Name != "@a`<b>*c*```%,:\\1B[2J\\0A::notice" {
		t.Errorf("JUnit: got %+v, %v", suites, err)
	}
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(outputs["markdown"]), &page); err != nil {
		t.Fatal(err)
	}
	if got := page.String(); strings.Contains(got, "<b>") || strings.Contains(got, "<em>") || strings.Count(got, "<pre>") != 1 {
		t.Errorf("Markdown renders as:\n%s", got)
	}
	wantInOrder(t, outputs["github"], "::error file=t.ll,line=1,title=@a`<b>*c*```%25%2C%3A\\1B[2J\\0A%3A%3Anotice is invalid::Cause: ", "%0A=>%0A")
}

func TestJSONHoldsSections(t *testing.T) {
	e := entry(t, "f", verdict.Valid)
	e.Sections = []Section{{Key: "pass", Data: "dce"}}
	const want = `{"function":"f","verdict":"valid","ms":0,"method":"","nan":"generic","assumes":[],"bounded":false,"warnings":[],"reason":"",` +
		`"steps":[],"rules":[],"notes":[],"file":"t.ll","line":1,"pass":"dce"}` + "\n"
	if got := write(t, "json", Options{}, e); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestProgressShowsOnlyOnLongRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen bytes.Buffer
		StartProgress(&screen).Stop()
		bar := StartProgress(&screen)
		bar.Set(0.5, Tally{Valid: 2, Invalid: 1})
		time.Sleep(progressPeriod + time.Millisecond)
		if _, err := bar.Above(&screen).Write([]byte("result\n")); err != nil {
			t.Fatal(err)
		}
		bar.Stop()
		time.Sleep(time.Minute)
		want := eraseLine + "[############            ]  50%  3 checked, 1 invalid, 0s" + eraseLine + "result\n"
		if screen.String() != want {
			t.Errorf("got %q", screen.String())
		}
	})
}
