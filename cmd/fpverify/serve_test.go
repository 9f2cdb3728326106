package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fpverify/internal/teach/server"
	"fpverify/internal/verdict"
)

func TestEveryClaimOfEveryLesson(t *testing.T) {
	c := serveCommand{config: server.Config{Cores: 1, Timeout: verdict.DefaultTimeout}}
	s, err := c.newServer(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if len(s.Lessons) < 10 {
		t.Errorf("only %d lessons were found", len(s.Lessons))
	}
	for _, l := range s.Lessons {
		t.Run(l.ID, func(t *testing.T) {
			if err := s.Audit(t.Context(), l, runQuoted); err != nil {
				t.Error(err)
			}
		})
	}
}

// ownLesson has ~ for each backquote.
const ownLesson = `# My own

~~~console
$ fpverify explain half -1.0
half #xbc00 (-1.0)
…
~~~

~~~llvm
; valid under x86, wasm
define half @src(half %x) {
  %r = fmul half %x, 1.0
  ret half %r
}
define half @tgt(half %x) {
  ret half %x
}
~~~

## Exercise: find an input

~~~llvm
define half @src(half %x) {
  ret half %x
}
define half @tgt(half %x) {
  ret half 0.0
}
~~~

<details>

~~~text
2.0
~~~

</details>
`

// serveLesson starts the command on a folder with one lesson. It returns the playground's address,
// or else the error with which the command ended.
func serveLesson(t *testing.T, text string) (url string, err error) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "20-own.md"), []byte(strings.ReplaceAll(text, "~", "`")), 0o666); err != nil {
		t.Fatal(err)
	}
	output, sink := io.Pipe()
	root := newRootCommand(false)
	root.SetArgs([]string{"serve", "--listen", "127.0.0.1:0", "--lessons", folder})
	root.SetOut(sink)
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(stop)
	go func() { sink.CloseWithError(root.ExecuteContext(ctx)) }()
	greeting, err := bufio.NewReader(output).ReadString('\n')
	return strings.TrimSpace(strings.TrimPrefix(greeting, "The playground is at ")), err
}

func TestALecturerAddsALesson(t *testing.T) {
	url, err := serveLesson(t, "\ufeff"+strings.ReplaceAll(ownLesson, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.Get(url + "api/catalog")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if catalog, err := io.ReadAll(response.Body); !strings.Contains(string(catalog), `"id":"own","title":"My own"`) {
		t.Errorf("the lesson is not served: %v", err)
	}
}

func TestAFaultyLessonIsRefused(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"(-1.0)", "(1.0)", "20-own.md:4: the command prints something else"},
		{"…\n", "", "20-own.md:4: the command prints something else"},
		{"explain half", "eval half", "20-own.md:4: a console block may quote only"},
		{"; valid under", "; invalid under", `20-own.md:9: claims "invalid under x86, wasm", but under x86 the verdict is valid`},
		{"; valid under x86, wasm", "; invalid for 1.0", "20-own.md:9: claims"},
		{"wasm", "vax", `20-own.md:9: there is no NaN model "vax"`},
		{"; valid", "; vaild", "20-own.md:9: \"vaild under x86, wasm\" is no claim"},
		{"; valid under x86, wasm\n", "", "20-own.md:9: a pair starts with its verdict"},
		{"fmul", "fmull", "20-own.md:9: line 2 of the source"},
		{"2.0", "0.0", "20-own.md:22: the answer is marked wrong"},
		{"find an input", "guess", "20-own.md:20: an exercise is one of"},
		{"<details>", "", "a lesson ends in"},
		{"2.0\n~~~", "2.0", "never closed"},
		{"# My own", "Hello", "20-own.md:1: a lesson starts with"},
	} {
		if _, err := serveLesson(t, strings.Replace(ownLesson, c.old, c.new, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q for %q: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}

// Teachers have written theirs after these. Never change them.
func TestLessonFilesOfTheFirstRelease(t *testing.T) {
	c := serveCommand{config: server.Config{Cores: 1, Timeout: time.Minute}, folder: "testdata/first-release-lessons"}
	if _, err := c.newServer(t.Context()); err != nil {
		t.Error(err)
	}
}
