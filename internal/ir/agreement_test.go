package ir

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const (
	bodyPrefix = `%pair = type { float, i32 }
%hidden = type opaque
@g = global %pair zeroinitializer
declare float @ext(float)
declare i32 @variadic(ptr, ...)
define void @f(i1 %c, i8 %b, i32 %i, half %h, float %f, double %d, <2 x float> %v, <2 x i32> %w, ptr %p) personality ptr @ext {
`
	bodySuffix = `
ret void
}
attributes #0 = { cold }
!0 = !{!"sp"}
`
)

type sample struct {
	verdict    byte
	line, text string
}

func samples(t testing.TB) (all []sample) {
	for _, table := range []struct{ file, prefix, suffix string }{{"bodies", bodyPrefix, bodySuffix}, {"modules", "", ""}} {
		data, err := os.ReadFile("testdata/" + table.file + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != ';' {
				all = append(all, sample{line[0], line, table.prefix + strings.ReplaceAll(line[2:], " | ", "\n") + table.suffix})
			}
		}
	}
	return all
}

// run returns a tool's output, and whether it succeeded. A missing tool fails the test.
func run(t testing.TB, input, tool string, args ...string) (string, bool) {
	t.Helper()
	cmd := exec.Command(tool, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		return string(exit.Stderr), false
	} else if err != nil {
		t.Fatal(err)
	}
	return string(out), true
}

// read returns the module, or its first fault of either kind.
func read(text string) (*Module, error) {
	file, err := Parse("t.ll", text)
	if err != nil {
		return nil, err
	}
	if len(file.Errors) > 0 {
		return nil, file.Errors[0]
	}
	return file.Module, nil
}

func mustRead(t testing.TB, text string) *Module {
	t.Helper()
	m, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// disassemble gives LLVM's own spelling of bitcode.
func disassemble(t *testing.T, bitcode string) string {
	text, ok := run(t, bitcode, "llvm-dis-22")
	if !ok {
		t.Fatal(text)
	}
	return text
}

func TestAgreesWithLLVM(t *testing.T) {
	for i, s := range samples(t) {
		if testing.Short() && i%8 != 0 { // each sample starts LLVM's tools
			continue
		}
		t.Run(s.line[:min(len(s.line), 60)], func(t *testing.T) {
			t.Parallel()
			m, err := read(s.text)
			if want := strings.IndexByte("+=>", s.verdict) >= 0; want != (err == nil) {
				t.Fatalf("%s\nour answer: %v", s.line, err)
			}
			original, ok := run(t, s.text, "llvm-as-22")
			if want := strings.IndexByte("+=~", s.verdict) >= 0; want != ok {
				t.Fatalf("%s\nLLVM accepts it: %v\n%.200q", s.line, ok, original)
			}
			if m == nil {
				return
			}
			printed := m.String()
			if again := mustRead(t, printed).String(); again != printed {
				t.Errorf("printed\n%s\nand then\n%s", printed, again)
			}
			if !ok {
				return
			}
			ours, ok := run(t, printed, "llvm-as-22")
			if !ok {
				t.Fatalf("LLVM rejects\n%s\n%s", printed, ours)
			}
			if s.verdict == '+' && ours != original {
				if got, want := disassemble(t, ours), disassemble(t, original); got != want {
					t.Errorf("printing turned\n%s\ninto\n%s", want, got)
				}
			}
		})
	}
}

func TestReadsClangOutput(t *testing.T) {
	const program = `
struct Shape { virtual ~Shape(); virtual double area() const = 0; };
struct Disc : Shape { double r; double area() const override; };
double Disc::area() const { return 3.14 * r * r; }
thread_local int calls;
double total(Shape **shapes, int n, long double scale) {
	double sum = 0;
	try {
		for (int i = 0; i < n; i++) sum += __builtin_sqrt(shapes[i]->area());
	} catch (int code) {
		switch (code) { case 1: return -1; case 7: throw "é"; }
	}
	__atomic_fetch_add(&calls, 1, __ATOMIC_SEQ_CST);
	return sum * scale;
}`
	for _, flags := range []string{"-O0 -g", "-O2 -g -ffast-math", "-O1 -ffp-model=strict", "-O1 -flto=thin", "-O1 --target=x86_64-windows-msvc"} {
		text, ok := run(t, program, "clang-22", strings.Fields("-x c++ -S -emit-llvm --target=x86_64-linux-gnu -o - - "+flags)...)
		if !ok {
			t.Fatal(text)
		}
		if message, ok := run(t, mustRead(t, text).String(), "llvm-as-22"); !ok {
			t.Errorf("%s: %s", flags, message)
		}
	}
}
