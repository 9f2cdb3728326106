package site_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page into this folder")

// patience bounds each wait. No test asserts a speed.
const patience = 90 * time.Second

// A browser is headless Chromium on one site. Anything on its console fails the test.
type browser struct {
	testing.TB
	ctx      context.Context
	url      string
	isStatic bool
}

func openBrowser(t testing.TB, url string) *browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}
	for _, name := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync",
		"hide-scrollbars",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(t.Context(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	messages := chromedp.Console(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("on the console: %s", message)
		}
	})
	t.Cleanup(func() {
		stopBrowser()
		stopAllocator()
		watcher.Wait()
	})
	b := &browser{TB: t, ctx: ctx, url: url}
	b.screen(1280, 900, "light")
	return b
}

// afresh returns the browser for another test, with nothing remembered.
func (b *browser) afresh(t testing.TB, isStatic bool) *browser {
	next := &browser{t, b.ctx, b.url, isStatic}
	next.screen(1280, 900, "light")
	next.eval(`location.protocol === "http:" && localStorage.clear()`)
	return next
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// visit loads the page afresh, and waits until it shows something.
func (b *browser) visit(url string) {
	b.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
	b.until(`document.querySelector("main:not([hidden])")`)
}

// eval returns the value of an expression, or of the promise that it gives, as a string.
func (b *browser) eval(expression string) string {
	b.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("Promise.resolve("+expression+").then(String)", chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(expression, ": ", err)
	}
	return text
}

// soon waits for an expression to hold.
func (b *browser) soon(expression string) {
	b.Helper()
	for deadline := time.Now().Add(patience); b.eval("Boolean("+expression+")") != "true"; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("gave up on %s\n%.3000s", expression, b.eval(`[...document.querySelectorAll("#notice, #outcome, .picture, #feedback")].map(e => e.innerText).join(" | ").replace(/\s+/g, " ")`))
		}
	}
}

// until waits for an expression to hold while the page is not busy, but for its search for mends.
func (b *browser) until(expression string) {
	b.Helper()
	b.soon(`!document.querySelector('main:not([hidden]) [aria-busy="true"]:not(small)') && (` + expression + ")")
}

func holds(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => (e.value || e.textContent).includes(%q))", selector, text)
}

// see waits until an element holds some text.
func (b *browser) see(selector, text string) {
	b.Helper()
	b.until(holds(selector, text))
}

// miss waits until no element holds the text, which may be empty.
func (b *browser) miss(selector, text string) {
	b.Helper()
	b.until("!" + holds(selector, text))
}

func (b *browser) click(selector string) {
	b.Helper()
	b.until(fmt.Sprintf("document.querySelector(%q)", selector))
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// press clicks the button or link that holds a text.
func (b *browser) press(selector, text string) {
	b.Helper()
	b.see(selector, text)
	b.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].find(e => e.textContent.includes(%q)).dataset.pressed = ""`, selector, text))
	b.click("[data-pressed]")
	b.eval(`delete document.querySelector("[data-pressed]")?.dataset.pressed`)
}

func (b *browser) control(key string) {
	b.Helper()
	b.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

// retype replaces the text of an editor or a box, as an input method would.
func (b *browser) retype(selector, text string) {
	b.Helper()
	b.click(selector)
	b.control("a")
	if _, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		b.Fatal(err)
	}
}

// enter gives an input of the picture a value.
func (b *browser) enter(index int, text string) {
	b.Helper()
	b.retype(fmt.Sprint("#run-input-", index), text)
	b.do(chromedp.KeyEvent(kb.Enter))
}

// paste sends an editor a paste, at wherever its cursor is. It does not wait for the page.
func (b *browser) paste(editor, text string) {
	b.Helper()
	b.eval(fmt.Sprintf(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.querySelector(%q).dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
	})()`, text, editor))
}

// open pastes a file of testdata into a fresh page.
func (b *browser) open(name string) {
	b.Helper()
	b.visit(b.url)
	b.paste(sourceEditor, b.read("testdata/"+name+".ll"))
}

func (b *browser) read(path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return string(text)
}

// copied presses a button, and returns what it gives the clipboard.
func (b *browser) copied(selector, label string) string {
	b.Helper()
	b.eval(`(window.copied = "", navigator.clipboard.writeText = async text => { window.copied = text })`)
	b.press(selector, label)
	b.soon("window.copied")
	return b.eval("window.copied")
}

// pick chooses an option by typing its first letters.
func (b *browser) pick(selector, option string) {
	b.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(option))
}

func (b *browser) screen(width, height int64, scheme string) {
	if err := chromedp.Do(b.ctx, chromedp.EmulateViewport(width, height)); err != nil {
		b.Fatal(err)
	}
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		b.Fatal(err)
	}
}

// look fails if the page is wider than the screen, and keeps a picture of it if asked to.
func (b *browser) look(name string) {
	b.Helper()
	b.miss("#workbench:not([hidden]) #suggestions", "searching")
	b.until("document.documentElement.scrollWidth <= innerWidth")
	if *screenshots == "" {
		return
	}
	b.eval("document.activeElement.blur()")
	png, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o666)
	}
	if err != nil {
		b.Fatal(err)
	}
}
