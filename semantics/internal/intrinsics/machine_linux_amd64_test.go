package intrinsics_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/ir"
	"fpverify/smt"
)

// These tests run the intrinsics: x86's on this processor, and AArch64's in QEMU.

// slot is the room that each operand and result has in memory. A mask takes a byte for each lane.
const slot = 64

const driver = `
@memory = global [SIZE x i8] zeroinitializer, align 64

define i32 @main() {
entry:
  call i64 @read(i64 0, ptr @memory, i64 SIZE)
  call void @prepare()
  br label %loop
loop:
  %at = phi i64 [ 0, %entry ], [ %next, %loop ]
  %record = getelementptr i8, ptr @memory, i64 %at
  %index = load i64, ptr %record
  %place = getelementptr ptr, ptr @trials, i64 %index
  %trial = load ptr, ptr %place
  call void %trial(ptr %record)
  call i64 @write(i64 1, ptr %record, i64 64)
  %next = add i64 %at, RECORD
  %more = icmp ult i64 %next, SIZE
  br i1 %more, label %loop, label %done
done:
  ret i32 0
}
`

// record holds the number of a trial, which its result replaces, and then its arguments.
const record = 8 * slot

func inMemory(t *ir.Type) string { return strings.Replace(t.String(), " i1>", " i8>", 1) }

// program returns a module that runs the records on its input.
func program(all []trial, records int) string {
	var text strings.Builder
	var names []string
	for n, c := range all {
		names = append(names, fmt.Sprint("ptr @t", n))
		fmt.Fprintf(&text, "define void @t%d(ptr %%p) {\n", n)
		cast := func(op string, t *ir.Type) string {
			if inMemory(t) == t.String() {
				return "bitcast"
			}
			return op
		}
		for i, p := range c.function.Params {
			fmt.Fprintf(&text, "%%p%d = getelementptr i8, ptr %%p, i64 %d\n%%m%[1]d = load volatile %[3]s, ptr %%p%[1]d\n%%a%[1]d = %[4]s %[3]s %%m%[1]d to %[5]s\n",
				i, slot*(i+1), inMemory(p.Type), cast("trunc", p.Type), p.Type)
		}
		result := c.function.Blocks[0].Instrs[0].Type
		fmt.Fprintf(&text, "%%r = %s\n%%m = %s %s %%r to %s\nstore %[4]s %%m, ptr %%p\nret void\n}\n", c.call(argumentName), cast("zext", result), result, inMemory(result))
	}
	fmt.Fprintf(&text, "@trials = constant [%d x ptr] [%s]\n", len(all), strings.Join(names, ", "))
	return text.String() + strings.NewReplacer("SIZE", fmt.Sprint(records*record), "RECORD", fmt.Sprint(record)).Replace(driver)
}

func rounds() int {
	if testing.Short() {
		return 4
	}
	return 24
}

// compareWithMachine runs each trial on several inputs. command builds the module.
func compareWithMachine(t *testing.T, all []trial, vscale int, random *rand.Rand, command func(module string) *exec.Cmd) {
	t.Helper()
	var arguments [][]lanes
	input := make([]byte, len(all)*rounds()*record)
	for n := range len(all) * rounds() {
		c := all[n/rounds()]
		arguments = append(arguments, c.anyArguments(vscale, random))
		binary.LittleEndian.PutUint64(input[n*record:], uint64(n/rounds()))
		for i, v := range arguments[n] {
			size := max(c.function.Params[i].Type.Scalar().Bits/8, 1)
			for j, bits := range v {
				copy(input[n*record+(i+1)*slot+j*size:], binary.LittleEndian.AppendUint64(nil, bits)[:size])
			}
		}
	}
	// One read takes all of a file, but not of a pipe.
	file, err := os.Open(written(t, "input", input))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var complaint strings.Builder
	machine := command(program(all, len(arguments)))
	machine.Stdin, machine.Stderr = file, &complaint
	output, err := machine.Output()
	if err != nil || len(output) != len(arguments)*slot {
		t.Fatalf("%s: %v at %s\n%.1500s", machine, err, all[min(len(output)/slot/rounds(), len(all)-1)].name, &complaint)
	}
	b, wrong := smt.NewPlainBuilder(), map[string]bool{}
	for n, args := range arguments {
		c := all[n/rounds()]
		kind := c.function.Blocks[0].Instrs[0].Type
		result, size := make(lanes, laneCount(kind, vscale)), max(kind.Scalar().Bits/8, 1)
		for j := range result {
			result[j] = binary.LittleEndian.Uint64(slices.Concat(output[n*slot+j*size:][:size], make([]byte, 8)))
		}
		if why := c.disagreement(t, b, vscale, args, result, false); why != "" && !wrong[c.name] {
			wrong[c.name] = true
			t.Error(why)
		}
	}
	t.Logf("%d trials, %d runs", len(all), len(arguments))
}

func written(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// x86Needs gives the processor's flags that the intrinsics of each extension need.
var x86Needs = map[string]string{
	"sse": "avx", "sse2": "avx", "sse3": "pni", "ssse3": "ssse3", "sse41": "sse4_1", "avx": "avx", "avx2": "avx2", "fma": "fma", "xop": "xop",
	"vcvtps2ph": "f16c", "avx512": "avx512vl avx512bw avx512dq avx512vbmi", "avx512fp16": "avx512_fp16",
}

func TestX86AgreesWithTheProcessor(t *testing.T) {
	info, err := os.ReadFile("/proc/cpuinfo")
	if err != nil {
		t.Fatal(err)
	}
	flags := map[string]bool{}
	for flag := range strings.FieldsSeq(string(info)) {
		flags[flag] = true
	}
	var all []prototype
	for _, p := range inTables(t, "llvm.x86.") {
		lacks := slices.ContainsFunc(strings.Fields(x86Needs[strings.Split(p.name, ".")[2]]), func(flag string) bool { return !flags[flag] })
		switch {
		case lacks, p.matches("maskload|maskstore"):
		case p.types == nil:
			all = append(all, p.at("16 x", "float"), p.at("8 x", "double"))
			for _, q := range all[len(all)-2:] {
				q.types[2] = "i32" // the rounding of an integer's conversion
			}
		default:
			all = append(all, p)
		}
	}
	for _, mode := range []struct {
		name  string
		mxcsr int
	}{{"ieee", 0x1f80}, {"preserve-sign", 0x9fc0}} {
		t.Run(mode.name, func(t *testing.T) {
			random, all := rand.New(rand.NewPCG(1, uint64(mode.mxcsr))), all
			if mode.name != "ieee" {
				all = slices.DeleteFunc(slices.Clone(all), func(p prototype) bool { return !strings.ContainsAny(p.signature, "FG") })
			}
			made := trials(t, all, rounds()/2, fmt.Sprintf(`"denormal-fp-math"=%q`, mode.name), random)
			compareWithMachine(t, made, 1, random, func(module string) *exec.Cmd {
				return exec.CommandContext(t.Context(), "lli-22", "-O0", "-jit-kind=mcjit", "-mcpu=native", written(t, "trials.ll", fmt.Append(nil, module, `
					declare i64 @read(i64, ptr, i64)
					declare i64 @write(i64, ptr, i64)
					define void @prepare() {
						call void @llvm.x86.sse.ldmxcsr(ptr @mxcsr)
						ret void
					}
					@mxcsr = constant i32 `, mode.mxcsr)))
			})
		})
	}
}

// armTypes gives an overloaded intrinsic of AArch64 the types that it has instructions for.
func armTypes(p prototype) (all []prototype) {
	const bytes, predicate = "<16 x i8>", "<vscale x 16 x i1>"
	switch {
	case p.matches(`neon.tb[lx]`):
		return append(all, p.with(slices.Repeat([]string{bytes}, int(p.name[len(p.name)-1]-'0')+2+strings.Count(p.name, "x"))...))
	case p.matches(`neon.fcvtxn`):
		return append(all, p.with("<2 x float>", "<2 x double>"))
	case p.matches(`unpk`):
		return append(all, p.with("<vscale x 4 x i32>", "<vscale x 8 x i16>"))
	case p.matches(`to.svbool`):
		return append(all, p.with(predicate, "<vscale x 4 x i1>"))
	case p.matches(`from.svbool`):
		return append(all, p.with("<vscale x 4 x i1>", predicate))
	case p.matches(`\.z$`):
		return append(all, p.with(predicate, predicate, predicate, predicate))
	}
	for _, s := range [][2]string{{"8 x", "half"}, {"4 x", "float"}, {"2 x", "double"}} {
		if p.matches(`\.sve\.`) {
			s[0] = "vscale x " + s[0]
		} else if p.matches(`sisd|frecpx`) {
			s[0] = ""
		}
		q := p.at(s[0], s[1])
		if p.matches(`sve.(fcmp|fac|ptrue)`) {
			q.types[0] = "<" + s[0] + " i1>"
		}
		if s[1] != "half" || !p.matches(`frint(32|64)|neon.faddv`) {
			all = append(all, q)
		}
	}
	return all
}

const armSystem = `
define void @_start() {
  call i32 @main()
  call void asm sideeffect "svc 0", "{x8},{x0}"(i64 93, i64 0)
  unreachable
}
define i64 @read(i64 %file, ptr %p, i64 %n) {
  %r = call i64 asm sideeffect "svc 0", "={x0},{x8},{x0},{x1},{x2},~{memory}"(i64 63, i64 %file, ptr %p, i64 %n)
  ret i64 %r
}
define i64 @write(i64 %file, ptr %p, i64 %n) {
  %r = call i64 asm sideeffect "svc 0", "={x0},{x8},{x0},{x1},{x2},~{memory}"(i64 64, i64 %file, ptr %p, i64 %n)
  ret i64 %r
}
define void @prepare() {
  ret void
}
`

func TestAArch64AgreesWithQEMU(t *testing.T) {
	for _, tool := range []string{"qemu-aarch64", "ld.lld-22"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip("needs qemu-user and lld-22: ", err)
		}
	}
	var all []prototype
	for _, p := range inTables(t, "llvm.aarch64.") {
		switch {
		case p.matches(`sve.(ld|st)|sve.fcvt$`):
		case p.matches(`fam(in|ax)|sve.frint(32|64)`): // too new for QEMU 7
		case p.types == nil:
			all = append(all, armTypes(p)...)
		default:
			all = append(all, p)
		}
	}
	const vscale = 2
	random := rand.New(rand.NewPCG(2, 0))
	compareWithMachine(t, trials(t, all, rounds(), "", random), vscale, random, func(module string) *exec.Cmd {
		object := run(t, []byte(module+armSystem), "llc-22", "-O0", "-global-isel=0", "-fast-isel=0", "-mtriple=aarch64-linux", "-mattr=+v8.6a,+sve2,+fullfp16,+bf16", "-filetype=obj")
		binary := filepath.Join(t.TempDir(), "trials")
		run(t, nil, "ld.lld-22", "-o", binary, written(t, "trials.o", object))
		return exec.CommandContext(t.Context(), "qemu-aarch64", "-cpu", fmt.Sprint("max,sve-default-vector-length=", 16*vscale), binary)
	})
}
