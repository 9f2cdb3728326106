package site_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

// No key or click loses what a person has done.
func TestWorkIsKept(t *testing.T) {
	onBothHosts(t, map[string]func(*browser){
		"back from an example": backFromAnExample, "back to an exercise": backToAnExercise, "undo on a fresh page": undoOnAFreshPage,
		"a click ends the typing": aClickEndsTheTyping, "bits stay put": bitsStayPut, "a bad value": aBadValue, "between the views": betweenTheViews,
	})
}

func backFromAnExample(b *browser) {
	b.visit(b.url)
	b.paste(sourceEditor, pairOf("", negation, subtraction))
	b.click(targetEditor)
	b.do(chromedp.KeyEvent("; mine"))
	b.pick("#example", "s")
	b.miss(targetEditor, "; mine")
	b.eval("history.back()")
	b.see(targetEditor, "; mine")
	b.see(sourceEditor, "fneg half")
	b.eval("history.back()")
	b.until(`document.querySelector("#example").selectedOptions[0].text === "reduce_precision"`)
}

func backToAnExercise(b *browser) {
	b.visit(b.url + "#v=1&lesson=min-and-max")
	b.retype("#mend .cm-content", "; half done")
	b.eval(`document.querySelector("figcaption a").scrollIntoView({ block: "center" })`)
	scroll := b.eval("scrollY")
	b.click("figcaption a")
	b.see(targetEditor, "minimumnum")
	b.until("scrollY === 0")
	b.eval("history.back()")
	b.until(fmt.Sprintf("scrollY === %s && scrollY > 0", scroll))
	b.eval(`document.querySelector("#mend").scrollIntoView()`)
	b.see("#mend", "; half done")

	b.visit(b.eval("location.href"))
	b.see("#mend", "; half done")
	b.click("#start-again")
	b.see("#mend", "llvm.minimum")
	b.click("#mend .cm-content")
	b.control("z")
	b.see("#mend", "; half done")
}

func undoOnAFreshPage(b *browser) {
	b.visit(b.url)
	b.click(sourceEditor)
	b.control("z")
	b.do(chromedp.KeyEvent(";!"))
	b.see(sourceEditor, ";!")
	b.see(sourceEditor, "define")
}

func aClickEndsTheTyping(b *browser) {
	b.visit(b.url)
	b.retype("#run-input-0", "2.0")
	// A person's click takes long enough for the answer to the typing to arrive within it.
	var x, y float64
	if _, err := fmt.Sscan(b.eval(`(r => (r.x + 5) + " " + (r.y + 5))(document.querySelector("#run-input-0-bit-31").getBoundingClientRect())`), &x, &y); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.see("#run-input-0", "0x40000000")
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.see("#run-input-0", "0xc0000000")

	b.retype("#run-input-0", "1.0")
	b.click("#run-input-0-bit-0")
	b.see("#run-input-0", "0x3f800001")
}

func bitsStayPut(b *browser) {
	const places = `JSON.stringify([...document.querySelectorAll(".switches")].map(e => e.getBoundingClientRect()))`
	for _, width := range []int64{1280, 320} {
		b.screen(width, 900, "light")
		b.open("vector")
		b.see(badge, "✗ invalid")
		b.miss("#suggestions", "searching")
		b.enter(0, "0.0")
		b.see(".picture h2", "Your input")
		b.eval(`document.querySelector("#run-input-0-bit-0").scrollIntoView({ block: "center" })`)
		before := b.eval(places)
		b.click("#run-input-0-bit-0")
		b.see("#run-input-0", "0x0000000000000001")
		if after := b.eval(places); after != before {
			b.Errorf("at %d px, the rows move from\n%s to\n%s", width, before, after)
		}
	}
}

func aBadValue(b *browser) {
	b.visit(b.url)
	b.enter(1, "3.0")
	b.enter(0, "1,5")
	b.see(".caption .error", "float %a")
	b.miss(".comparison", "")
	b.visit(b.eval("location.href"))
	b.see("#run-input-1", "0x40400000")
	b.miss(".caption .error", "")

	// The first release let such a value into its links.
	b.visit(b.url + linkTo(negation, negation) + "&inputs=1%2C5")
	b.see(".caption .error", "takes 1 values")
	b.enter(0, "1.5")
	b.see("#run-input-0", "0x3e00")
}

func betweenTheViews(b *browser) {
	b.visit(b.url + "#v=1&lesson=select-fsub")
	b.eval("window.notReloaded = true")
	b.click("#to-workbench")
	b.until(`document.activeElement.matches("#workbench h1")`)
	b.retype(sourceEditor, negation)
	b.click("#to-lessons")
	b.until(`location.hash === "#v=1&lesson=select-fsub" && document.activeElement.matches("#lesson h1")`)
	b.click("#to-workbench")
	b.see(sourceEditor, "fneg half")
	b.until("window.notReloaded")
}
