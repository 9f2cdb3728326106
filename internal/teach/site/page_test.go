package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"fpverify/internal/teach/lesson"
)

const (
	badge        = "#verdict .badge"
	sourceEditor = "#source .cm-content"
	targetEditor = "#target .cm-content"
)

func unary(t, body string) string {
	return fmt.Sprintf("define %s @f(%[1]s %%x) {\n  %s\n  ret %[1]s %%r\n}", t, body)
}

var (
	negation    = unary("half", "%r = fneg half %x")
	subtraction = unary("half", "%r = fsub half -0.0, %x")
)

func TestPage(t *testing.T) {
	b := openBrowser(t)
	for _, test := range []struct {
		name string
		run  func(*browser)
	}{
		{"switch the model", switchTheModel}, {"edit and mend", editAndMend}, {"flip a bit and reopen", flipABitAndReopen},
		{"version 1 links", version1Links}, {"text stays text", textStaysText}, {"every exercise", everyExercise}, {"screens", screens},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(&browser{t, b.ctx, b.server, b.url}) })
	}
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
	b.until(`performance.getEntriesByType("resource").every(r => r.name.startsWith(location.origin))`)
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
	b.retype("#run-input-1", "1")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.see(".picture h2", "Your input")
	b.retype("#run-input-0", "one")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.see(".caption", "float %a: expected a value")
	b.retype("#run-input-0", "inf")
	b.do(chromedp.KeyEvent(kb.Enter))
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

func everyExercise(b *browser) {
	b.visit(b.url)
	b.click("#to-lessons")
	for i, l := range b.server.Lessons {
		b.see("#lesson h1", l.Title)
		switch x := l.Exercise; x.Task {
		case lesson.Predict:
			b.click("[id^=predict]:not(#predict-" + x.Answer + ")")
			b.see("#feedback", "Not yet")
			b.click("#predict-" + x.Answer)
		case lesson.FindInput:
			b.retype("#answer", x.Answer)
			b.click("#check-answer")
		default:
			b.click("#check-answer")
			b.see("#feedback", "Not yet")
			b.retype("#mend .cm-content", x.Answer)
			b.click("#check-answer")
		}
		b.see("#feedback", "Right")
		b.until(fmt.Sprintf(`document.querySelectorAll("#contents .done").length === %d`, i+1))
		if i+1 < len(b.server.Lessons) {
			b.click(".next")
		}
	}

	b.click(".prose a")
	b.see("#lesson h1", "Flags and poison")
	b.click("#contents a")
	b.retype("#answer", "0")
	b.click("#check-answer")
	b.see("#feedback", "Not yet")
	b.click("#exercise-input-0-bit-15")
	b.see("#feedback", "Right")
	b.click("figcaption a")
	b.see(targetEditor, "fadd half %x, %x")
	b.see(badge, "✓ valid")
}

func screens(b *browser) {
	for _, screen := range []struct {
		name, scheme  string
		width, height int64
	}{{"light", "light", 1400, 900}, {"dark", "dark", 1920, 1080}, {"phone", "light", 375, 700}} {
		b.do(chromedp.EmulateViewport(screen.width, screen.height))
		b.prefer(screen.scheme)
		b.visit(b.url)
		b.see(badge, "✓ valid")
		b.look(screen.name + "-valid")
		b.click("#model-drop-payload")
		b.see(badge, "✗ invalid")
		b.look(screen.name + "-invalid")
		b.visit(b.url + "#v=1&lesson=min-and-max")
		b.click("#check-answer")
		b.see("#feedback", "Not yet")
		b.eval("scrollTo(0, 0)")
		b.look(screen.name + "-lesson")
	}
	const background = "getComputedStyle(document.documentElement).backgroundColor"
	light := b.eval(background)
	b.click("#theme")
	b.until(fmt.Sprintf("%s !== %q", background, light))
}
