package ir

import (
	"fmt"
	"strings"
	"testing"
)

func TestImpliedLayoutIsOpts(t *testing.T) {
	triples := strings.Fields(`x86_64-linux i686-linux powerpc64-linux s390x-linux armv7-linux-gnueabihf aarch64_be-linux mipsel wasm32`)
	if !testing.Short() {
		triples = append(triples, strings.Fields(`x86_64-pc-linux-gnux32 x86_64-pc-windows-msvc i686-pc-windows-msvc i686-w64-windows-gnu i386-apple-darwin
			i586-intel-elfiamcu aarch64-linux arm64-apple-ios arm64_32-apple-watchos aarch64-unknown-linux-gnu_ilp32 aarch64-pc-windows-msvc arm armeb-none-eabi
			thumbebv7-none-eabi armv7-apple-ios armv7-apple-darwin thumbv7k-apple-watchos thumbv7m-apple-macho powerpc-linux powerpcle-linux powerpc64le-linux
			powerpc-ibm-aix powerpc64-ibm-aix mips mips64 mips64el mips64-unknown-linux-gnuabin32 sparc sparcel sparcv9 riscv32 riscv64 riscv64be loongarch32
			loongarch64 wasm64 wasm32-unknown-emscripten nvptx nvptx64 amdgcn-amd-amdhsa r600 spirv32 spirv64 bpfel bpfeb avr msp430 m68k hexagon
			lanai ve xcore xtensa csky arc dxil`)...)
	}
	describe := func(text string) string {
		file, err := Parse("t.ll", text)
		if err != nil {
			t.Fatal(err)
		}
		l := file.Module.Layout
		facts := fmt.Sprint(l.BigEndian, l.NonIntegral, l.PointerBits(0), l.PointerBits(3), l.IndexBits(7))
		for _, name := range []string{"i1", "i8", "i16", "i32", "i64", "i128", "half", "float", "double", "fp128", "x86_fp80", "ptr",
			"<2 x float>", "<3 x float>", "<4 x float>", "<8 x float>", "{ i8 }"} {
			typ, _ := ParseType(name)
			facts += fmt.Sprint(" ", name, ":", l.Align(typ))
		}
		return facts
	}
	for _, triple := range triples {
		text := fmt.Sprintf("target triple = %q\n", triple)
		filled, ok := run(t, text, "opt-22", "-S")
		if got, want := describe(text), describe(filled); !ok || got != want {
			t.Errorf("%s:\n got %s\nwant %s", triple, got, want)
		}
	}
}

func TestMachinesThatContradict(t *testing.T) {
	for pair, want := range map[string]bool{
		"x86_64-linux x86_64-unknown-linux-gnu":             false,
		"x86_64-- x86_64-pc-linux-gnu":                      false,
		"x86_64-apple-darwin10 x86_64-apple-macosx10.8.0":   false,
		"x86_64-pc-win32 x86_64-pc-windows-msvc19.0.0":      false,
		"i686-w64-mingw32 i686-w64-windows-gnu":             false,
		"nvptx64-nvidia-cuda nvptx64-nvidia-":               false,
		"mips-mti-elf mips-img-elf":                         false,
		"wasm32-wasi wasm32-unknown-wasip1":                 false,
		"amdgcn-amd-amdhsa amdgcn-amd-amdpal":               true,
		"arm-none-eabi arm-unknown-none-eabi":               false,
		"armv7-linux-gnueabi armv7-linux-gnueabihf":         true,
		"x86_64-pc-windows x86_64-pc-windows-gnu":           true,
		"x86_64-unknown-linux-gnu x86_64-w64-mingw32":       true,
		"x86_64-unknown-linux-gnu x86_64-linux-android21":   true,
		"x86_64-unknown-freebsd14.0 x86_64-unknown-openbsd": true,
		"powerpc64-linux powerpc64le-linux":                 true,
	} {
		if a, b, _ := strings.Cut(pair, " "); MachineOf(a).Contradicts(MachineOf(b)) != want {
			t.Errorf("%s: want %t from %+v and %+v", pair, want, MachineOf(a), MachineOf(b))
		}
	}
}
