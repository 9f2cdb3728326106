package site_test

import (
	"strings"
	"testing"
)

// The verdict is about the text on the screen, and the picture says no more than its values do.
func TestHonesty(t *testing.T) {
	onBothHosts(t, map[string]func(*browser){
		"a whole proof in one editor": aWholeProofInOneEditor, "a whole proof in both": aWholeProofInBoth,
		"a licence is no match": aLicenceIsNoMatch, "a pointer has an object": aPointerHasAnObject,
		"help at its place": helpAtItsPlace, "the model of a triple": theModelOfATriple, "nsz alone": nszAlone,
	})
}

func aWholeProofInOneEditor(b *browser) {
	// Against the opening example's target, this source is valid.
	b.visit(b.url)
	source := b.eval(`[...document.querySelectorAll("#source .cm-line")].map(line => line.textContent).join("\n")`)
	wrong := source + "\n\ndefine float @tgt(float %a, float %b) {\n  ret float 7.0\n}\n"
	for _, put := range []func(editor, text string){b.paste, b.retype} {
		for _, editor := range []string{sourceEditor, targetEditor} {
			b.visit(b.url)
			put(editor, wrong)
			b.see(badge, "✗ invalid")
			b.see(targetEditor, "ret float 7.0")
			b.miss(sourceEditor, "@tgt")
			b.miss(targetEditor, "@src")
		}
	}
	b.paste(sourceEditor, "define half @f(half %x) {\n  %r = fabs half %x\n  ret half %r\n}\n=>\ndefine half @f(half %x) {\n  ret half %x\n}\nTransformation doesn't verify!\n")
	b.see(sourceEditor, "fabs")
	b.see(targetEditor, "ret half %x")
	b.see(badge, "✗ invalid")

	b.visit(b.url + linkTo(wrong, strings.Replace(source, "@src", "@tgt", 1)))
	b.see(badge, "not checked")
	b.press("#verdict button", "Fill both editors from the source")
	b.see(badge, "✗ invalid")
}

func aWholeProofInBoth(b *browser) {
	wrong := pairOf("1", negation, subtraction)
	b.visit(b.url)
	b.retype(sourceEditor, wrong)
	b.retype(targetEditor, wrong)
	b.see(badge, "✗ invalid")
	b.see(".compared", "@src1 with @tgt1")

	b.visit(b.url + linkTo(wrong, wrong))
	b.see(badge, "✗ invalid")
	b.see(".compared", "@src1 with @tgt1")
}

func aLicenceIsNoMatch(b *browser) {
	b.open("fast-math")
	b.see(badge, "conditional")
	for i, value := range []string{"1e20", "-1e20", "1.0"} {
		b.enter(i, value)
	}
	b.see("#run-input-2", "0x3f800000")
	b.see(".comparison .badge.conditional", "The results differ")
	b.see(".comparison", "reassoc")
	b.see(".comparison li b", "1.0")
	b.see(".comparison div > .value b", "+0.0")
	b.until(`document.querySelector(".comparison mark") && !document.querySelector(".taken")`)
	b.miss(".picture", "match")
}

func aPointerHasAnObject(b *browser) {
	b.open("memory")
	b.see(badge, "✓ valid")
	b.until(`document.querySelectorAll(".run .store").length === 2`)
	b.see(".store", "writes to")
	b.miss(".picture", "null")
	b.miss(".picture", "undefined behaviour")
}

func helpAtItsPlace(b *browser) {
	b.visit(b.url)
	b.retype(sourceEditor, "; my fold\n%r = fneg half %x\nret half %r")
	b.see("#verdict", "Line 2 of the source: instructions belong in a function")
	b.see("#source .cm-lintRange-error", "%r")

	b.paste(sourceEditor, pairOf("", negation, unary("half", "%r = call half @llvm.fbas.f16(half %x)")))
	b.see("#verdict", "did you mean @llvm.fabs.f16?")
	b.see("#target .cm-lintRange-error", "llvm.fbas.f16")
}

func theModelOfATriple(b *browser) {
	const triple = "target triple = \"wasm32-unknown-unknown\"\n"
	b.visit(b.url)
	b.click("#model-generic")
	b.paste(sourceEditor, triple+pairOf("", subtraction, negation))
	b.see(".compared", "under the wasm NaN model")

	b.click("#model-x86")
	b.see("#verdict", "The triple's own NaN model is wasm")
	b.visit(b.url)
	b.retype(sourceEditor, triple+subtraction)
	b.retype(targetEditor, triple+negation)
	b.see(".compared", "under the wasm NaN model")
}

func nszAlone(b *browser) {
	b.visit(b.url)
	b.paste(sourceEditor, pairOf("", unary("float", "%r = fadd float %x, 0.0"), "define float @f(float %x) { ret float %x }"))
	b.see("#suggestions", "require nsz")
	b.miss("#suggestions", "searching")
	b.miss("#outcome", "reassoc")
}
