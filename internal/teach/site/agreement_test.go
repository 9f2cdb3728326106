package site_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/input/files"
)

func TestSameVerdictsAsTheCommand(t *testing.T) {
	onBothHosts(t, map[string]func(*browser){"lessons": lessonsAgree, "examples": examplesAgree})
}

func linkTo(source, target string) string {
	return "#v=1&" + url.Values{"source": {source}, "target": {target}}.Encode()
}

type result struct {
	Function, Verdict, Link string
	Steps                   []string
}

// onCommandLine runs the program, whose exit status tells no more than its results do.
func onCommandLine(b *browser, input string, args ...string) (results []result) {
	b.Helper()
	cmd := exec.Command(program(b), append([]string{"--json", "--timeout=2m", "--playground", b.url}, args...)...)
	var complaints strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
	output, _ := cmd.Output()
	for line := range bytes.Lines(output) {
		var r result
		if err := json.Unmarshal(line, &r); err != nil {
			b.Fatal(err)
		}
		results = append(results, r)
	}
	if results == nil {
		b.Fatalf("%s gives no result: %s", cmd, &complaints)
	}
	return results
}

// verdictAt follows a link within the page, and returns the verdict without waiting for what follows it.
func (b *browser) verdictAt(link string) string {
	b.Helper()
	_, fragment, _ := strings.Cut(link, "#")
	b.eval(fmt.Sprintf(`(document.querySelector("#verdict").replaceChildren(), location.hash = %q)`, fragment+"&visit="+b.eval("performance.now()")))
	b.soon(`document.querySelector('#verdict[aria-busy="false"] .badge')`)
	return b.eval(`document.querySelector("#verdict .badge").lastChild.textContent`)
}

func lessonsAgree(b *browser) {
	b.visit(b.url)
	for _, l := range allLessons(b) {
		for _, pair := range append(l.Pairs(), &l.Exercise.Pair) {
			args := []string{"-"}
			if pair.NaN != "" {
				args = append(args, "--nan="+pair.NaN)
			}
			want := onCommandLine(b, whole(pair.Source, pair.Target), args...)[0]
			if got := b.verdictAt(linkTo(pair.Source, pair.Target) + "&nan=" + pair.NaN); got != want.Verdict {
				b.Errorf("%s:%d is %s, but %s on the command line", l.File, pair.Line, got, want.Verdict)
			}
		}
	}
}

// whole joins the sides of a lesson's pair, less what they share.
func whole(source, target string) string {
	target = target[strings.Index(target, "define "):]
	target, _, _ = strings.Cut(target, "\nattributes ")
	return source + target
}

// examplesAgree follows the link that the command prints for each example. A browser may lack the
// solver or the time for a proof. It must then say so, and offer the command.
func examplesAgree(b *browser) {
	paths, err := files.Expand([]string{filepath.Join(checkout, "examples")})
	if err != nil {
		b.Fatal(err)
	}
	b.visit(b.url)
	for _, path := range slices.Sorted(slices.Values(paths)) {
		_, flags, _ := strings.Cut(b.read(path), "; FLAGS:")
		flags, _, _ = strings.Cut(flags, "\n")
		for _, want := range onCommandLine(b, "", append(strings.Fields(flags), path)...) {
			switch got := b.verdictAt(want.Link); {
			case got == want.Verdict:
			case b.isStatic && got == "unknown" && slices.Contains(want.Steps, "solver"):
				b.see("#verdict", "Copy the command")
				b.Logf("%s, @%s: %s", path, want.Function, b.eval(`document.querySelector(".reason").textContent`))
			default:
				b.Errorf("%s, @%s is %s on the command line, but the page says: %s", path, want.Function, want.Verdict, b.eval(`document.querySelector("#verdict").innerText`))
			}
		}
	}
}
