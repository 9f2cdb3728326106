package site_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"fpverify/internal/teach/lesson"
)

func TestLessons(t *testing.T) {
	onBothHosts(t, map[string]func(*browser){
		"every exercise": everyExercise, "an old mark clears": anOldMarkClears, "a copy in a helper": aCopyInAHelper, "a teacher's folder": aTeachersFolder,
	})
}

func everyExercise(b *browser) {
	b.visit(b.url)
	b.click("#to-lessons")
	all := allLessons(b)
	for i, l := range all {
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
		if i+1 < len(all) {
			b.click(".next")
		}
	}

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

func anOldMarkClears(b *browser) {
	b.visit(b.url + "#v=1&lesson=min-and-max")
	b.click("#check-answer")
	b.see(".exercise .picture", "Counterexample")
	b.click("#start-again")
	b.miss("#feedback", "Not yet")
	b.miss(".exercise .run", "")

	b.click("#contents a")
	b.retype("#answer", "-0.0")
	b.click("#check-answer")
	b.see("#feedback", "Right")
	b.retype("#exercise-input-0", "zero")
	b.click("#lesson h1")
	b.see("#feedback", "Not checked")
	b.miss(".exercise .run", "")
}

func aCopyInAHelper(b *browser) {
	b.visit(b.url + "#v=1&lesson=min-and-max")
	b.retype("#mend .cm-content", unary("half", "%less = fcmp olt half %x, 1.0\n%r = select i1 %less, half %x, half 1.0")+"\n"+
		named("tgt", unary("half", "%r = call half @f(half %x)")))
	b.click("#check-answer")
	b.see("#feedback", "Not yet Change only the function itself")
}

func aTeachersFolder(b *browser) {
	const first = "#v=1&lesson=week"
	b.screen(1280, 500, "light")
	b.visit(b.url + first)
	b.see("#contents", "The first weekThe second week")
	b.see("#lesson > .prose", "See you next week.")
	b.until(`document.querySelector(".prose img").naturalWidth === 900`)
	b.see(".prose a[href^=https]", "a far picture")
	b.press(".prose a", "the exercise")
	b.until(`scrollY > 0 && document.activeElement.textContent.startsWith("Exercise") && document.querySelector("#notice").hidden`)
	b.click("figcaption a")
	b.see(badge, "✗ invalid")

	for link, title := range map[string]string{"the second week": "The second week", "Übung": "Gleitkomma", "by reference": allLessons(b)[0].Title} {
		b.visit(b.url + first)
		b.press(".prose a", link)
		b.see("#lesson h1", title)
		b.until(`document.querySelector("#contents").scrollWidth <= document.querySelector("#contents").clientWidth`)
		if strings.Contains(link, "second") {
			b.until(`document.activeElement.textContent === "Further down"`)
			b.see("#exercise-model", "under the sparc NaN model")
		}
	}

	response, err := http.Get(b.url + "files/pictures/answers.svg")
	if err != nil {
		b.Fatal(err)
	}
	if _ = response.Body.Close(); response.StatusCode != http.StatusNotFound {
		b.Errorf("a file to which no lesson links gives %s", response.Status)
	}
}
