package site_test

import (
	"fmt"
	"testing"
)

func TestScreens(t *testing.T) {
	onBothHosts(t, map[string]func(*browser){"first sight": firstSight, "pairs fit": pairsFit, "lessons fit": lessonsFit})
}

func firstSight(b *browser) {
	b.visit(b.url)
	b.see(".intro", "proves the rewrite for every input")
	b.click("#about-models summary")
	b.until(`[...document.querySelectorAll("#model-list dd")].filter(e => e.textContent).length === document.querySelectorAll("#models tr").length`)
	b.click("#about-models summary")
	b.miss("#verdict", "--")
	b.press("#verdict button", "the drop-payload NaN model")
	b.see(badge, "✗ invalid")
	b.look("readme")

	b.open("vector")
	b.see(".run .lane", "lane 1")
	b.until(`[...document.querySelectorAll(".strip")].every(e => e.offsetHeight < 1.5 * e.firstChild.offsetHeight && e.lastChild.offsetHeight < 1.5 * e.firstChild.offsetHeight)`)

	const background = "getComputedStyle(document.documentElement).backgroundColor"
	light := b.eval(background)
	b.click("#theme")
	b.until(fmt.Sprintf("%s !== %q", background, light))
}

func pairsFit(b *browser) {
	for _, name := range []string{"vector", "memory", "loop", "fast-math"} {
		b.open(name)
		b.miss(sourceEditor, "fptrunc")
		b.see(".comparison", "")
		for _, width := range []int64{320, 390, 1280} {
			for _, scheme := range []string{"light", "dark"} {
				b.screen(width, 800, scheme)
				b.look(fmt.Sprintf("%s-%d-%s", name, width, scheme))
			}
		}
	}
}

func lessonsFit(b *browser) {
	b.screen(320, 700, "light")
	b.visit(b.url)
	for _, l := range allLessons(b) {
		b.eval(fmt.Sprintf("location.hash = %q", "#v=1&lesson="+l.ID))
		b.see("#lesson h1", l.Title)
		b.eval(`document.querySelector(".exercise > details").open = true`)
		b.look("lesson-" + l.ID)
	}
}
