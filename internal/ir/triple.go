package ir

import (
	"path"
	"strings"
)

const (
	x86Spaces  = "-p270:32:32-p271:32:32-p272:64:64"
	narrow32   = "-p:32:32"
	wideInts   = "-i64:64-i128:128"
	paddedInts = "-i8:8:32-i16:16:32"
	gpuVectors = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
)

// impliedLayouts has the sizes and alignments that opt gives a module with a triple and no data
// layout, without the byte order. The first row with a pattern that matches counts.
var impliedLayouts = [...]struct{ patterns, layout string }{
	{"x86_64*x32-", narrow32 + x86Spaces + wideInts + "-f80:128"},
	{"x86_64* amd64*", x86Spaces + wideInts + "-f80:128"},
	{"i?86-*elfiamcu*", narrow32 + x86Spaces + "-i64:32-f64:32-f128:32-a:0:32"},
	{"i?86-*-gnu-cygwin* i?86-*windows-gnu* i?86-*mingw* i?86-*cygwin*", narrow32 + x86Spaces + wideInts + "-f80:32-a:0:32"},
	{"i?86-*windows* i?86-*win32*", narrow32 + x86Spaces + wideInts + "-f80:128-a:0:32"},
	{"i?86-apple*", narrow32 + x86Spaces + "-i128:128-f64:32:64-f80:128"},
	{"i?86-*", narrow32 + x86Spaces + "-i128:128-f64:32:64-f80:32"},
	{"arm64_32* aarch64_32*", narrow32 + x86Spaces + wideInts},
	{"aarch64*ilp32-", narrow32 + x86Spaces + paddedInts + wideInts},
	{"arm64*-apple* aarch64-apple* arm64*windows* aarch64*windows*", x86Spaces + wideInts},
	{"aarch64* arm64*", x86Spaces + paddedInts + wideInts},
	{"armv7k* thumbv7k*", narrow32 + "-i64:64-a:0:32"},
	{"arm*-ios* thumb*-ios* arm*-darwin* thumbv?-*darwin* arm*netbsd-", narrow32 + "-f64:32:64-v64:32:64-v128:32:128-a:0:32"},
	{"arm* thumb* xscale*", narrow32 + "-i64:64-v128:64:128-a:0:32"},
	{"powerpc64*aix* ppc64*aix*", wideInts + "-f64:32:64"},
	{"powerpc*aix* ppc*aix*", narrow32 + "-i64:64-f64:32:64"},
	{"s390x* systemz*", "-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16"},
	{"mips*abin32- mipsn32*", narrow32 + paddedInts + wideInts},
	{"mips64* mipsisa64*", paddedInts + wideInts},
	{"mips* xtensa*", narrow32 + paddedInts + "-i64:64"},
	{"powerpc64* ppc64* sparcv9* sparc64* riscv64* loongarch64* bpf*", wideInts},
	{"powerpc* ppc* riscv32* loongarch32* hexagon*", narrow32 + "-i64:64"},
	{"sparc*", narrow32 + wideInts + "-f128:64"},
	{"wasm32*emscripten*", narrow32 + "-p10:8:8-p20:8:8" + wideInts + "-f128:64-ni:1:10:20"},
	{"wasm32*", narrow32 + "-p10:8:8-p20:8:8" + wideInts + "-ni:1:10:20"},
	{"wasm64*", "-p10:8:8-p20:8:8" + wideInts + "-ni:1:10:20"},
	{"nvptx64*", "-p6:32:32" + wideInts + "-i256:256-v16:16-v32:32"},
	{"nvptx*", narrow32 + wideInts + "-i256:256-v16:16-v32:32"},
	{"amdgcn*", "-p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32" + gpuVectors + "-ni:7:8:9"},
	{"r600* spirv32*", narrow32 + gpuVectors},
	{"spir*", gpuVectors},
	{"avr*", "-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8"},
	{"msp430*", "-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8"},
	{"m68k*", "-p:32:16:32-i32:16:32-a:0:16"},
	{"lanai*", narrow32 + "-i64:64-a:0:32"},
	{"ve-*", "-i64:64-v64:64-v128:64-v256:64-v512:64-v1024:64-v2048:64-v4096:64-v8192:64-v16384:64"},
	{"xcore* arc-*", narrow32 + "-i1:8:32" + paddedInts + "-i64:32-f64:32-a:0:32"},
	{"csky*", narrow32 + "-i64:32-f64:32-v64:32-v128:32-a:0:32"},
	{"dxil*", narrow32 + "-i1:32-i64:64-v48:16-v96:32-v192:64"},
}

func matchesAny(patterns, text string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		if ok, _ := path.Match(pattern, text); ok {
			return true
		}
	}
	return false
}

func byteOrderOf(triple string) string {
	arch, _, _ := strings.Cut(triple, "-")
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
	for _, row := range impliedLayouts {
		if triple != "" && matchesAny(row.patterns, triple+"-") {
			m.Layout, _ = ParseLayout(byteOrderOf(triple) + row.layout)
			m.Layout.Written, m.Layout.Text = false, ""
			return
		}
	}
}
