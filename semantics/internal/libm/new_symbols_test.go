package libm

import (
	"testing"

	"fpverify/internal/ir"
)

func TestLongDoubleOfEachSpelling(t *testing.T) {
	for triple, want := range map[string]ir.FloatKind{
		"x86_64-linux": ir.X86FP80, "x86_64-w64-mingw32": ir.X86FP80, "x86_64-pc-win32": ir.Double, "x86_64-unknown-uefi": ir.Double,
		"x86_64-linux-ohos": ir.FP128, "i386-pc-elfiamcu": ir.Double, "aarch64-w64-mingw32": ir.Double, "arm64-unknown-ios": ir.Double,
		"aarch64-linux": ir.FP128, "mipsisa64r6-linux-gnuabi64": ir.FP128, "powerpc-apple-darwin": ir.PPCFP128,
	} {
		for _, kind := range []ir.FloatKind{ir.Double, ir.X86FP80, ir.FP128, ir.PPCFP128} {
			if mayBeLongDouble(kind, triple) != (kind == want) {
				t.Errorf("%s: wrong about %s", triple, ir.FloatOf(kind))
			}
		}
	}
}
