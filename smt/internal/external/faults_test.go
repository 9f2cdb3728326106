//go:build unix

package external

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// fake is a shell script in a solver's place. It notes the ids of its processes.
type fake struct{ path string }

// A script may call serve with the commands that answer check-sat and get-value.
const fakePrelude = `#!/bin/sh
note() { echo "$1" >>"$0.pids"; }
note $$
serve() {
	while read -r line; do
		case $line in
		'(echo "'*) line=${line#'(echo '}; echo "${line%)}" ;;
		'(check-sat)') eval "$1" ;;
		'(get-value'*) eval "$2" ;;
		esac
	done
}
`

// stuck ignores every polite request to end, and so does its child.
const stuck = `trap '' INT TERM HUP PIPE; sleep 600 & note $!; wait`

func newFake(t *testing.T, script string) fake {
	f := fake{filepath.Join(t.TempDir(), "fake solver")}
	if err := os.WriteFile(f.path, []byte(fakePrelude+script+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f fake) config() Config { return Config{Command: `"` + f.path + `"`, MemoryMB: 60} }

func (f fake) pids() []string {
	text, _ := os.ReadFile(f.path + ".pids") // missing until the first start
	return strings.Fields(string(text))
}

func (f fake) awaitProcesses(t *testing.T, n int) {
	await(t, "the fake to start", func() bool { return len(f.pids()) >= n })
}

// awaitDeath accepts a zombie, since nothing may reap orphans in a container.
func (f fake) awaitDeath(t *testing.T) {
	for _, pid := range f.pids() {
		await(t, "process "+pid+" to end", func() bool {
			state, err := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
			if errors.Is(err, exec.ErrNotFound) {
				t.Fatal(err)
			}
			return len(state) == 0 || strings.Contains(string(state), "Z")
		})
	}
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestFaultySolverGivesAnErrorAndIsReplaced(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		want   error
		detail string
	}{
		"exits at once":         {`exit 0`, ErrCrash, "exit status 0"},
		"explains its exit":     {`echo 'no licence' >&2; exit 7`, ErrCrash, `(exit status 7): "no licence"`},
		"is killed":             {`serve 'kill -s KILL $$'`, ErrCrash, "killed"},
		"dies after a verdict":  {`serve 'echo unsat; exit 1'`, ErrCrash, ""},
		"dies within a model":   {`serve 'echo sat' 'echo "((x"; exit 1'`, ErrCrash, ""},
		"closes its output":     {`exec >&-; ` + stuck, ErrCrash, "closed"},
		"never reads":           {stuck, ErrTimeout, ""},
		"never answers":         {`serve 'sleep 600'`, ErrTimeout, ""},
		"is suspended":          {`serve 'kill -s STOP $$'`, ErrTimeout, ""},
		"gives up":              {`serve 'echo unknown'`, ErrUnknown, ""},
		"reports no memory":     {`serve 'echo "(error \"out of memory\")"'`, ErrMemory, ""},
		"aborts for memory":     {`serve 'echo std::bad_alloc >&2; exit 134'`, ErrMemory, ""},
		"has a greedy child":    {`awk 'BEGIN { s = "x"; for (i = 0; i < 27; i++) s = s s; system("sleep 600") }' & note $!; wait`, ErrMemory, "over 60 MB"},
		"always says unsat":     {`yes unsat`, ErrNonsense, "unsat"},
		"parrots":               {`cat`, ErrNonsense, "set-option"},
		"answers twice":         {`serve 'echo unsat; echo sat'`, ErrNonsense, `"sat"`},
		"skips the answer":      {`serve :`, ErrNonsense, "checked"},
		"qualifies its answer":  {`serve 'echo unsat, perhaps'`, ErrNonsense, "perhaps"},
		"errs, then says unsat": {`serve 'echo "(error \"oops\")"; echo unsat'`, ErrRefused, "oops"},
		"sends escape codes":    {`printf '\033[2J\n'; sleep 600`, ErrNonsense, `\x1b[2J`},
		"floods":                {`cat /dev/zero`, ErrNonsense, "more than 16 MB"},
		"values another name":   {`serve 'echo sat' 'echo "((y #x01))"'`, ErrNonsense, "((y"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFake(t, `if [ -e "$0.mended" ]; then serve 'echo sat' 'echo "((x #x07))"'; exit; fi; `+c.script)
			p := newPool(t, f.config())
			// The script is longer than a pipe holds.
			q := Query{Script: byteX + strings.Repeat(" ", 1<<16), Values: []string{"x"}}
			wantError(t, p, q, c.want, c.detail)
			f.awaitDeath(t)
			if err := os.WriteFile(f.path+".mended", nil, 0o644); err != nil {
				t.Fatal(err)
			}
			wantAnswer(t, p, q, "sat [7]")
		})
	}
}

func TestMissingSolverSaysHowToInstallOne(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	wantError(t, newPool(t, Config{}), contradiction, ErrMissing, "apt install z3")
	p := newPool(t, Config{Command: "yices-smt2 --incremental"})
	wantError(t, p, contradiction, ErrMissing, "yices-smt2")
	if p.Name() != "none" {
		t.Errorf("got the name %q", p.Name())
	}
}

func TestDefaultIsTheFirstSolverFound(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	for _, name := range []string{"bitwuzla", "cvc5", "z3"} {
		if err := os.Rename(newFake(t, "").path, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
		if got := newPool(t, Config{}).Name(); got != name {
			t.Errorf("got %s, want %s", got, name)
		}
	}
}

func TestUnusableCommandIsNamed(t *testing.T) {
	broken := newFake(t, "")
	if err := os.WriteFile(broken.path, []byte("no program"), 0o755); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string]string{
		`z3 "-in`:               "cannot read the solver command",
		broken.config().Command: "cannot start the solver fake solver",
	} {
		if _, err := newPool(t, Config{Command: command}).Solve(t.Context(), contradiction); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", command, err)
		}
	}
}

func TestWorkerStartsAtTheFirstQueryAndServesUntilClose(t *testing.T) {
	f := newFake(t, `echo success; serve 'echo unsat'`)
	p := newPool(t, f.config())
	if name := p.Name(); name != "fake solver" || len(p.idle) != 0 || len(f.pids()) != 0 {
		t.Fatalf("%s has started", name)
	}
	for range 3 {
		wantAnswer(t, p, contradiction, "unsat")
	}
	p.Close()
	wantError(t, p, contradiction, ErrClosed, "")
	if len(f.pids()) != 1 {
		t.Errorf("got the processes %v", f.pids())
	}
	f.awaitDeath(t)
	// This also covers the process that guards the worker's group.
	if pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); !errors.Is(err, syscall.ECHILD) {
		t.Errorf("a child is left: %d, %v", pid, err)
	}
}

func TestWorkerKilledWhileIdleCostsNoAnswer(t *testing.T) {
	f := newFake(t, `serve 'echo unsat'`)
	p := newPool(t, f.config())
	wantAnswer(t, p, contradiction, "unsat")
	pid, err := strconv.Atoi(f.pids()[0])
	if err != nil || syscall.Kill(pid, syscall.SIGKILL) != nil {
		t.Fatalf("cannot kill %v", f.pids())
	}
	<-p.idle[0].exited
	wantAnswer(t, p, contradiction, "unsat")
}

func TestInterruptionEndsRunningAndWaitingQueries(t *testing.T) {
	for _, want := range []error{ErrClosed, context.Canceled} {
		f := newFake(t, stuck)
		p := newPool(t, f.config())
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		results := make(chan error)
		for range 3 {
			go func() {
				_, err := p.Solve(ctx, contradiction)
				results <- err
			}()
		}
		f.awaitProcesses(t, 2)
		if errors.Is(want, ErrClosed) {
			p.Close()
		} else {
			cancel()
		}
		for range 3 {
			if err := <-results; !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		f.awaitDeath(t)
	}
}

func TestWorkersDieWithTheirParent(t *testing.T) {
	const variable = "SOLVER_TEST_PARENT_OF"
	if command := os.Getenv(variable); command != "" {
		t.Fatal(solveWithin(NewPool(Config{Command: command}), time.Minute, contradiction))
	}
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		f := newFake(t, stuck)
		parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		parent.Env = append(os.Environ(), variable+"="+f.config().Command)
		parent.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		// A handler here undoes the ignoring of SIGINT that a background job inherits.
		_, restore := signal.NotifyContext(t.Context(), syscall.SIGINT)
		err := parent.Start()
		if restore(); err != nil {
			t.Fatal(err)
		}
		f.awaitProcesses(t, 2)
		// As Ctrl-C does, signal the parent's whole group.
		if err := syscall.Kill(-parent.Process.Pid, sig); err != nil {
			t.Fatal(err)
		}
		if err := parent.Wait(); err == nil || !strings.Contains(err.Error(), sig.String()) {
			t.Errorf("after %v the parent ended with %v", sig, err)
		}
		f.awaitDeath(t)
	}
}
