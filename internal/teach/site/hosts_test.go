package site_test

import (
	"bufio"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"fpverify/docs/lessons"
	"fpverify/internal/teach/lesson"
)

const checkout = "../../.."

// scratch holds what is built once for all tests.
var scratch string

func TestMain(m *testing.M) {
	flag.Parse()
	var err error
	if scratch, err = os.MkdirTemp("", "fpverify-site"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// built returns a function that makes a file or folder in scratch on its first call.
func built(name string, build func(path string) error) func(testing.TB) string {
	once := sync.OnceValue(func() error { return build(filepath.Join(scratch, name)) })
	return func(t testing.TB) string {
		if err := once(); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(scratch, name)
	}
}

func inCheckout(command ...string) error {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = checkout
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

var (
	program = built("fpverify", func(path string) error { return inCheckout("go", "build", "-o", path, "./cmd/fpverify") })
	course  = built("course", func(path string) error {
		archive, err := txtar.ParseFile("testdata/course.txtar")
		if err != nil {
			return err
		}
		return txtar.Write(archive, path)
	})
	// The course must be there first.
	staticFiles = built("site", func(path string) error {
		return inCheckout("scripts/site", path, "--lessons", filepath.Join(scratch, "course"))
	})
)

func allLessons(t testing.TB) []*lesson.Lesson {
	own, err := lesson.Load(lessons.Files)
	if err != nil {
		t.Fatal(err)
	}
	added, err := lesson.Load(os.DirFS(course(t)))
	if err != nil {
		t.Fatal(err)
	}
	return lesson.Merge(own, added)
}

// serve runs the command on a free port of loopback until the test ends, and returns its address.
func serve(t testing.TB) string {
	cmd := exec.CommandContext(t.Context(), program(t), "serve", "--listen=127.0.0.1:0", "--timeout=20s", "--lessons", course(t))
	cmd.Cancel, cmd.Stderr = func() error { return cmd.Process.Signal(os.Interrupt) }, os.Stderr
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	greeting, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(strings.TrimPrefix(greeting, "The playground is at "))
}

const sitePath = "/~teacher/spring%20term/"

// hostStatic serves the static site from a path of a plain file server, beside what mux serves.
func hostStatic(t testing.TB, mux *http.ServeMux) *httptest.Server {
	if testing.Short() {
		t.Skip("builds the verifier for WebAssembly")
	}
	course(t)
	mux.Handle(sitePath, http.StripPrefix(strings.ReplaceAll(sitePath, "%20", " "), http.FileServer(http.Dir(staticFiles(t)))))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server
}

func static(t testing.TB) string { return hostStatic(t, http.NewServeMux()).URL + sitePath }

// onBothHosts runs each scenario against serve and against the static site.
func onBothHosts(t *testing.T, scenarios map[string]func(*browser)) {
	if testing.Short() {
		t.Skip("TestFirstVerdict is the quick test in a browser")
	}
	for _, host := range []struct {
		name  string
		start func(testing.TB) string
	}{{"serve", serve}, {"static", static}} {
		t.Run(host.name, func(t *testing.T) {
			b := openBrowser(t, host.start(t))
			for _, name := range slices.Sorted(maps.Keys(scenarios)) {
				t.Run(name, func(t *testing.T) { scenarios[name](b.afresh(t, host.name == "static")) })
			}
		})
	}
}
