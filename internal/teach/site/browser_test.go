package site_test

import (
	"context"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"fpverify/docs/lessons"
	"fpverify/internal/teach/lesson"
	"fpverify/internal/teach/server"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page into this folder")

// A browser is headless Chromium on a server of its own. Anything on its console fails the test.
type browser struct {
	*testing.T
	ctx    context.Context
	server *server.Server
	url    string
}

// start serves the built-in lessons on a free port of loopback until the test ends.
func start(t *testing.T) (s *server.Server, url string) {
	all, err := lesson.Load(lessons.Files)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s = server.New(server.Config{Lessons: all, Cores: 2, Timeout: time.Minute})
	go func() { _ = s.Serve(t.Context(), listener) }()
	return s, "http://" + listener.Addr().String() + "/"
}

func openBrowser(t *testing.T) *browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	b := &browser{T: t}
	b.server, b.url = start(t)
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for _, name := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(t.Context(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	b.ctx = ctx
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
	b.do(chromedp.EmulateViewport(1400, 900))
	if _, err := chromedp.Call(ctx, emulation.SetScrollbarsHidden, emulation.SetScrollbarsHiddenParams{Hidden: true}); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// visit loads the page afresh.
func (b *browser) visit(url string) {
	b.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(url))
}

func (b *browser) eval(expression string) string {
	b.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.Fatal(expression, ": ", err)
	}
	return text
}

// until waits for an expression to hold while the page is not busy.
func (b *browser) until(expression string) {
	b.Helper()
	settled := `!document.querySelector('[aria-busy="true"]') && Boolean(` + expression + ")"
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](settled)); err != nil {
		b.Fatalf("%s: %v\n%s", expression, err, b.eval("document.body.innerText"))
	}
}

// see waits until an element holds some text.
func (b *browser) see(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => (e.value || e.textContent).includes(%q))", selector, text))
}

func (b *browser) click(selector string) {
	b.Helper()
	b.until(fmt.Sprintf("document.querySelector(%q)", selector))
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// retype replaces the text of an editor or a box, as a user's keys and paste would.
func (b *browser) retype(selector, text string) {
	b.Helper()
	b.click(selector)
	b.do(chromedp.KeyEvent("a", chromedp.KeyModifiers(kb.ModifierCtrl)))
	if _, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		b.Fatal(err)
	}
}

// pick chooses an option by typing its first letters.
func (b *browser) pick(selector, option string) {
	b.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(option))
}

func (b *browser) prefer(scheme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		b.Fatal(err)
	}
}

// look fails if the page is wider than the screen, and keeps a picture of it if asked to.
func (b *browser) look(name string) {
	b.Helper()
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
