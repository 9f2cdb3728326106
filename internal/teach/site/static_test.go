package site_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"fpverify/internal/teach/site"
)

func TestTheVerifierIsSmall(t *testing.T) {
	static(t)
	info, err := os.Stat(filepath.Join(staticFiles(t), site.Verifier))
	if err != nil {
		t.Fatal(err)
	}
	if t.Logf("%d bytes", info.Size()); info.Size() >= 4_000_000 {
		t.Error("the verifier takes 4 MB or more")
	}
}

func TestOffline(t *testing.T) {
	server := hostStatic(t, http.NewServeMux())
	b := openBrowser(t, server.URL+sitePath)
	b.visit(b.url)
	b.see(badge, "✓ valid")
	b.soon("navigator.serviceWorker.controller")
	server.CloseClientConnections()
	server.Close()

	// Dropping a check takes a new worker.
	b.paste(sourceEditor, b.read("testdata/prime.ll"))
	b.soon(holds(targetEditor, "ret i1 false"))
	b.paste(sourceEditor, pairOf("", negation, subtraction))
	b.see(badge, "✗ invalid")

	b.visit(b.url + "index.html#v=1&lesson=week")
	b.until(`document.querySelector(".prose img").naturalWidth === 900`)
	b.click("#predict-conditional")
	b.see("#feedback", "Right")
}

func TestAnUndecidedPairOffersTheCommand(t *testing.T) {
	b := openBrowser(t, static(t))
	b.open("prime")
	b.see(badge, "unknown")
	b.until(holds(".reason", "needs an external solver") + " || " + holds(".reason", "timeout"))
	command := b.copied("#verdict button", "Copy the command")

	// With a target that is plainly wrong, the command need not think for minutes.
	shell := exec.Command("sh", "-c", strings.Replace(command, "ret i1 false", "ret i1 true", 1))
	shell.Env = append(os.Environ(), "PATH="+filepath.Dir(program(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	if output, _ := shell.CombinedOutput(); !strings.Contains(string(output), "Transformation doesn't verify!") {
		t.Errorf("%s\nprints\n%s", command, output)
	}
}

// BenchmarkFirstVerdict times a first visit to the static site, in a browser that has stored nothing.
func BenchmarkFirstVerdict(b *testing.B) {
	var times []float64
	for b.Loop() {
		page := openBrowser(b, static(b))
		page.do(chromedp.Navigate(page.url))
		times = append(times, page.number(`new Promise(function poll(resolve) {
			if (document.querySelector("#verdict .badge.valid")) resolve(performance.now());
			else requestAnimationFrame(() => poll(resolve));
		})`))
		if err := chromedp.Cancel(page.ctx); err != nil {
			b.Fatal(err)
		}
	}
	report(b, times)
}

// BenchmarkLessonCheck times each example of the lessons, from its choice in the list to its verdict and picture.
func BenchmarkLessonCheck(b *testing.B) {
	page := openBrowser(b, static(b))
	page.visit(page.url)
	var times []float64
	for b.Loop() {
		for i := range int(page.number(`document.querySelectorAll("#example optgroup option").length`)) {
			page.miss("#suggestions", "searching")
			times = append(times, page.number(fmt.Sprintf(`new Promise(resolve => {
				const [start, list] = [performance.now(), document.querySelector("#example")];
				new MutationObserver(() => resolve(performance.now() - start)).observe(document.querySelector("#verdict"), { childList: true });
				list.value = %d;
				list.dispatchEvent(new Event("change"));
			})`, i)))
			if testing.Verbose() {
				b.Logf("%6.1f ms  %s", times[len(times)-1], page.eval(`document.querySelector("#example").selectedOptions[0].text`))
			}
		}
	}
	report(b, times)
}

func (b *browser) number(expression string) float64 {
	n, err := strconv.ParseFloat(b.eval(expression), 64)
	if err != nil {
		b.Fatal(err)
	}
	return n
}

func report(b *testing.B, times []float64) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)-1], "worst-ms")
}
