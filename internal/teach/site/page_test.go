package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	badge        = "#verdict .badge"
	sourceEditor = "#source .cm-content"
	targetEditor = "#target .cm-content"
)

func unary(t, body string) string {
	return fmt.Sprintf("define %s @f(%[1]s %%x) {\n  %s\n  ret %[1]s %%r\n}", t, body)
}

func named(name, function string) string {
	return strings.Replace(function, "@f", "@"+name, 1) + "\n\n"
}

func pairOf(suffix, source, target string) string {
	return named("src"+suffix, source) + named("tgt"+suffix, target)
}

var (
	negation    = unary("half", "%r = fneg half %x")
	subtraction = unary("half", "%r = fsub half -0.0, %x")
)

// TestFirstVerdict is the one test in a browser that is quick enough for -short.
func TestFirstVerdict(t *testing.T) { switchTheModel(openBrowser(t, serve(t))) }

func TestWorkbench(t *testing.T) {
	onBothHosts(t, map[string]func(*browser){
		"switch the model": switchTheModel, "edit and mend": editAndMend, "flip a bit and reopen": flipABitAndReopen,
		"text stays text": textStaysText, "several pairs": severalPairs, "where a loop goes wrong": whereALoopGoesWrong,
		"a precondition": aPrecondition, "copy for review": copyForReview, "a slow check is dropped": aSlowCheckIsDropped,
		"what the first release stored": whatTheFirstReleaseStored, "version 1 links": version1Links,
	})
}

func switchTheModel(b *browser) {
	b.visit(b.url)
	b.see(badge, "✓ valid")
	b.until(`document.querySelector("#example").selectedOptions[0].text === "reduce_precision"`)
	b.see(".run", "NaN payload: unchanged from operand 1")
	b.see(".taken", "0x7fac0000")
	b.until(`document.querySelectorAll("#models .valid").length === 6`)

	b.pick("#nan", "drop")
	b.see(badge, "✗ invalid")
	b.see(".picture h2", "Counterexample")
	b.until(`document.querySelector(".comparison mark")`)
	b.click("#model-x86")
	b.see(badge, "✓ valid")
	b.until(`document.querySelector("#nan").value === "x86"`)
	b.until(`performance.getEntriesByType("resource").every(r => r.name.includes(location.origin))`)
}

func editAndMend(b *browser) {
	b.visit(b.url)
	b.retype(sourceEditor, negation)
	b.retype(targetEditor, unary("half", "%r = fsub half -0.0, %typo"))
	b.see("#target .cm-lintRange-error", "%typo")
	b.see("#verdict", "Line 2 of the target")

	b.retype(targetEditor, subtraction)
	b.see(badge, "✗ invalid")
	b.until(`!document.querySelector(".cm-lintRange-error")`)
	b.see("#suggestions button", "require nnan")
	b.click("#suggestions button")
	b.see(sourceEditor, "fneg nnan half")
	b.see(badge, "✓ valid")

	b.pick("#denormal", "preserve")
	b.see(badge, "✗ invalid")
	b.see(".picture", "subnormal")
}

func flipABitAndReopen(b *browser) {
	b.visit(b.url)
	b.click("#model-drop-payload")
	b.see(badge, "✗ invalid")
	b.enter(1, "1")
	b.see(".picture h2", "Your input")
	b.enter(0, "one")
	b.see(".caption", "float %a: expected a value")
	b.enter(0, "inf")
	b.see(".comparison", "The source can match")

	b.click("#run-input-0-bit-0")
	b.see(".comparison", "No run of the source matches")
	b.see("#run-input-0", "0x7f800001")
	b.do(chromedp.KeyEvent(kb.ArrowLeft + " "))
	b.see("#run-input-0", "0x7f800003")
	b.until(`document.activeElement.id === "run-input-0-bit-1"`)

	const state = `["#source", "#target", "#models", ".inputs", ".comparison"].map(s => document.querySelector(s).textContent)`
	before := b.eval(state)
	b.visit(b.eval("location.href"))
	b.see("#run-input-0", "0x7f800003")
	if after := b.eval(state); after != before {
		b.Errorf("the link opens on\n%s\nand not on\n%s", after, before)
	}
	b.click(".caption button")
	b.see(".picture h2", "Counterexample")
}

// These links are out in the world. Never change them.
func version1Links(b *browser) {
	b.visit(b.url + "#v=1&nan=sparc&denormal=positive-zero&inputs=0x8001%2Cpoison" +
		"&source=define+half+%40src%28half+%25x%2C+i1+%25c%29+%7B+%3B+%C3%A9%0A++%25r+%3D+fmul+half+%25x%2C+1.0%0A++ret+half+%25r%0A%7D" +
		"&target=define+half+%40tgt%28half+%25x%2C+i1+%25c%29+%7B%0A++ret+half+%25x%0A%7D")
	b.see(badge, "✗ invalid")
	b.see(sourceEditor, "{ ; é")
	b.see("#nan", "sparc")
	b.see("#denormal", "positive-zero")
	b.see("#run-input-0", "0x8001")
	b.see("#run-input-1", "poison")

	b.visit(b.url + "#v=1&lesson=four-cases")
	b.see("#lesson h1", "The four cases")
	b.see(".prose td", "Target-specific")
	b.visit(b.url + "#v=999&source=x")
	b.see("#notice", "later release")
	b.see(badge, "✓ valid")
}

func textStaysText(b *browser) {
	const name = `%"<i id=markup>"`
	b.visit(b.url)
	b.retype(sourceEditor, strings.ReplaceAll(negation, "%x", name))
	b.retype(targetEditor, strings.NewReplacer("%r", name, "fsub", "fsub ninf").Replace(subtraction))
	for _, place := range []string{"#verdict", "#suggestions", ".inputs", ".run"} {
		b.see(place, name)
	}
	b.retype(targetEditor, unary("half", "%r = fneg half "+name))
	b.see("#verdict", "<i id=markup>")
	b.until(`!document.querySelector("#markup")`)
}

func whatTheFirstReleaseStored(b *browser) {
	b.visit(b.url)
	b.eval(`Object.assign(localStorage, { "done:bits": "yes", "done:nofpclass": "yes", theme: "dark" })`)
	b.visit(b.url + "#v=1&lesson=casts")
	b.until(`[...document.querySelectorAll("#contents a:has(.done)")].map(a => a.hash).join() === "#v=1&lesson=bits,#v=1&lesson=nofpclass"`)
	b.until(`document.documentElement.style.colorScheme === "dark"`)
}

func severalPairs(b *browser) {
	b.visit(b.url)
	b.paste(targetEditor, pairOf("1", subtraction, negation)+"; the wrong way\n"+pairOf("2", negation, subtraction)+named("src3", negation))
	b.see(badge, "✗ invalid")
	b.see(".compared", "@src2 with @tgt2")
	b.see("#pair-0", "@src1 ✓ valid")
	b.see("#verdict", "@src3 in the source editor is not checked")
	b.click("#pair-0")
	b.see(".compared", "@src1 with @tgt1")
	b.visit(b.eval("location.href"))
	b.see(badge, "✓ valid")

	b.click("#pair-1")
	b.press("#suggestions button", "require nnan")
	b.see("#pair-1", "@src2 ✓ valid")
	b.see("#pair-0", "@src1 ✓ valid")
	b.see(sourceEditor, "; the wrong way")
}

func whereALoopGoesWrong(b *browser) {
	b.open("loop")
	b.see(badge, "✗ invalid")
	b.see(".parting", "The stores first differ in iteration 3")
	b.see("details[open] summary", "iteration 3")
	b.see(".parts", "-2.0")
}

func aPrecondition(b *browser) {
	b.open("reciprocal")
	b.press("#suggestions button", "power of two")
	b.see(sourceEditor, "llvm.assume")
	b.see(badge, "✓ valid")
}

func copyForReview(b *browser) {
	b.open("vector")
	b.see(badge, "✗ invalid")
	comment := b.copied("#copy-review", "Copy for review")
	_, address, _ := strings.Cut(comment, "[Open in the playground](")
	if address = strings.TrimSuffix(address, ")\n"); !strings.HasPrefix(comment, "### fpverify: 1 invalid") || address != b.eval("location.href") {
		b.Fatalf("the comment is\n%s", comment)
	}
	if found := onCommandLine(b, comment, "-"); len(found) != 1 || found[0].Verdict != "invalid" {
		b.Errorf("the command makes %v of the comment", found)
	}
	b.visit(b.url)
	b.paste(targetEditor, comment)
	b.see(badge, "✗ invalid")
	b.see(targetEditor, "<2 x double>")
}

func aSlowCheckIsDropped(b *browser) {
	b.visit(b.url)
	b.see(badge, "✓ valid")
	b.paste(sourceEditor, b.read("testdata/prime.ll"))
	b.soon(holds(targetEditor, "ret i1 false") + ` && !document.querySelector("#verdict .badge").checkVisibility({ visibilityProperty: true })`)
	b.paste(sourceEditor, pairOf("", negation, subtraction))
	b.see(badge, "✗ invalid")
}
