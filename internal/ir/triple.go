package ir

import (
	"cmp"
	"path"
	"strings"
	"sync"
)

const (
	x86Spaces  = "-p270:32:32-p271:32:32-p272:64:64"
	narrow32   = "-p:32:32"
	wideInts   = "-i64:64-i128:128"
	paddedInts = "-i8:8:32-i16:16:32"
	gpuVectors = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
)

// processors has the family of each triple, where a rule elsewhere needs one, and the sizes and alignments
// that opt gives a module without a data layout. The first row with a pattern that matches counts.
var processors = [...]struct{ patterns, family, layout string }{
	{"x86_64*x32-", "x86-64", narrow32 + x86Spaces + wideInts + "-f80:128"},
	{"x86_64* amd64*", "x86-64", x86Spaces + wideInts + "-f80:128"},
	{"i?86-*elfiamcu*", "x86", narrow32 + x86Spaces + "-i64:32-f64:32-f128:32-a:0:32"},
	{"i?86-*-gnu-cygwin* i?86-*windows-gnu* i?86-*mingw* i?86-*cygwin*", "x86", narrow32 + x86Spaces + wideInts + "-f80:32-a:0:32"},
	{"i?86-*windows* i?86-*win32*", "x86", narrow32 + x86Spaces + wideInts + "-f80:128-a:0:32"},
	{"i?86-apple*", "x86", narrow32 + x86Spaces + "-i128:128-f64:32:64-f80:128"},
	{"i?86-*", "x86", narrow32 + x86Spaces + "-i128:128-f64:32:64-f80:32"},
	{"arm64_32* aarch64_32*", "aarch64", narrow32 + x86Spaces + wideInts},
	{"aarch64*ilp32-", "aarch64", narrow32 + x86Spaces + paddedInts + wideInts},
	{"arm64*-apple* aarch64-apple* arm64*windows* aarch64*windows*", "aarch64", x86Spaces + wideInts},
	{"aarch64* arm64*", "aarch64", x86Spaces + paddedInts + wideInts},
	{"armv7k* thumbv7k*", "arm", narrow32 + "-i64:64-a:0:32"},
	{"arm*-ios* thumb*-ios* arm*-darwin* thumbv?-*darwin* arm*netbsd-", "arm", narrow32 + "-f64:32:64-v64:32:64-v128:32:128-a:0:32"},
	{"arm* thumb* xscale*", "arm", narrow32 + "-i64:64-v128:64:128-a:0:32"},
	{"powerpc64*aix* ppc64*aix*", "powerpc64", wideInts + "-f64:32:64"},
	{"powerpc*aix* ppc*aix*", "powerpc", narrow32 + "-i64:64-f64:32:64"},
	{"s390x* systemz*", "s390x", "-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16"},
	{"mips*abin32- mipsn32*", "mips64", narrow32 + paddedInts + wideInts},
	{"mips64* mipsisa64*", "mips64", paddedInts + wideInts},
	{"mips*", "mips", narrow32 + paddedInts + "-i64:64"},
	{"xtensa*", "", narrow32 + paddedInts + "-i64:64"},
	{"powerpc64* ppc64*", "powerpc64", wideInts},
	{"sparcv9* sparc64*", "sparc64", wideInts},
	{"riscv64*", "riscv64", wideInts},
	{"loongarch64*", "loongarch64", wideInts},
	{"bpf*", "", wideInts},
	{"powerpc* ppc*", "powerpc", narrow32 + "-i64:64"},
	{"riscv32*", "riscv32", narrow32 + "-i64:64"},
	{"loongarch32*", "loongarch32", narrow32 + "-i64:64"},
	{"hexagon*", "hexagon", narrow32 + "-i64:64"},
	{"sparc*", "sparc", narrow32 + wideInts + "-f128:64"},
	{"wasm32*emscripten*", "wasm", narrow32 + "-p10:8:8-p20:8:8" + wideInts + "-f128:64-ni:1:10:20"},
	{"wasm32*", "wasm", narrow32 + "-p10:8:8-p20:8:8" + wideInts + "-ni:1:10:20"},
	{"wasm64*", "wasm", "-p10:8:8-p20:8:8" + wideInts + "-ni:1:10:20"},
	{"nvptx64*", "nvptx", "-p6:32:32" + wideInts + "-i256:256-v16:16-v32:32"},
	{"nvptx*", "nvptx", narrow32 + wideInts + "-i256:256-v16:16-v32:32"},
	{"amdgcn*", "", "-p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32" + gpuVectors + "-ni:7:8:9"},
	{"r600* spirv32*", "", narrow32 + gpuVectors},
	{"spir*", "", gpuVectors},
	{"avr*", "avr", "-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8"},
	{"msp430*", "msp430", "-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8"},
	{"m68k*", "", "-p:32:16:32-i32:16:32-a:0:16"},
	{"lanai*", "", narrow32 + "-i64:64-a:0:32"},
	{"ve-*", "", "-i64:64-v64:64-v128:64-v256:64-v512:64-v1024:64-v2048:64-v4096:64-v8192:64-v16384:64"},
	{"xcore* arc-*", "", narrow32 + "-i1:8:32" + paddedInts + "-i64:32-f64:32-a:0:32"},
	{"csky*", "", narrow32 + "-i64:32-f64:32-v64:32-v128:32-a:0:32"},
	{"dxil*", "", narrow32 + "-i1:32-i64:64-v48:16-v96:32-v192:64"},
}

// A Machine is what a target triple says, however it is spelled. What the triple leaves open is "".
type Machine struct {
	// Processor is the triple's first word, and Family its name in the table of processors.
	Processor, Family string
	// System and Environment have no version, and one name each: "darwin" stands for all of Apple's.
	System, Environment string
	layout              string
}

// vendors are those that LLVM knows, but for Apple and pc.
const vendors = "amd csr fsl ibm img intel mesa meta mti nvidia oe scei sie suse"

// machines holds the Machine of each triple that has been met.
var machines sync.Map

// MachineOf reads a triple.
func MachineOf(triple string) Machine {
	if known, ok := machines.Load(triple); ok {
		return known.(Machine)
	}
	words := strings.Split(triple, "-")
	m := Machine{Processor: words[0]}
	for _, row := range processors {
		if matchesAny(row.patterns, triple+"-") {
			m.Family, m.layout = row.family, byteOrderOf(m.Processor)+row.layout
			break
		}
	}
	// A vendor stands before the system, which then takes its place.
	for _, word := range words[1:] {
		switch bare := strings.TrimRight(word, "0123456789."); {
		case bare == "", hasWord("unknown none pc w elf coff macho xcoff goff", bare), hasWord(vendors, bare):
		case hasWord("apple darwin macos macosx ios tvos watchos xros visionos bridgeos driverkit", bare):
			m.System = "darwin"
		case word == "wasip1":
			m.System = "wasi"
		case bare == "win":
			m.System = "windows"
		case bare == "mingw":
			m.System, m.Environment = "windows", "gnu"
		case bare == "cygwin", bare == "msys":
			m.System, m.Environment = "windows", "cygnus"
		case strings.HasPrefix(bare, "android"):
			m.Environment = "android"
		case matchesAny("gnu* musl* eabi* msvc itanium cygnus ohos* simulator macabi uclibc* llvm", word):
			m.Environment = word
		case strings.HasPrefix(bare, "msvc"):
			m.Environment = bare
		default:
			m.System = bare
		}
	}
	if m.System == "windows" {
		m.Environment = cmp.Or(m.Environment, "msvc")
	}
	machines.Store(triple, m)
	return m
}

// Is reports whether the machine's family is one of some, which spaces part.
func (m Machine) Is(families string) bool { return m.Family != "" && hasWord(families, m.Family) }

// Contradicts reports whether two machines differ in something that both state.
func (m Machine) Contradicts(other Machine) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	return differ(m.Processor, other.Processor) || differ(m.System, other.System) || differ(m.Environment, other.Environment)
}

func matchesAny(patterns, text string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		if ok, _ := path.Match(pattern, text); ok {
			return true
		}
	}
	return false
}

func byteOrderOf(arch string) string {
	if matchesAny("*eb armeb* thumbeb* *be s390x systemz m68k lanai", arch) ||
		matchesAny("powerpc* ppc* mips* sparc*", arch) && !matchesAny("*le *el", arch) {
		return "E"
	}
	return "e"
}

// SetTarget gives the module a triple and a data layout. As in opt, one that is not written follows the triple.
func (m *Module) SetTarget(triple string, layout *Layout) {
	if m.Triple, m.Layout = triple, layout; layout.Written {
		return
	}
	m.Layout = &Layout{}
	if implied := MachineOf(triple).layout; implied != "" {
		m.Layout, _ = ParseLayout(implied)
		m.Layout.Written, m.Layout.Text = false, ""
	}
}
