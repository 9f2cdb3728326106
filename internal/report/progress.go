package report

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	progressWidth = 24
	// progressPeriod is also the time before the bar first shows, so a short run has none.
	progressPeriod = 300 * time.Millisecond
	eraseLine      = "\r\x1b[K"
)

// Progress draws a bar on a terminal. A nil Progress draws nothing.
//
// The usual library for this imports net/http, which costs more at start-up than most proofs take.
type Progress struct {
	terminal io.Writer
	start    time.Time

	mu    sync.Mutex
	timer *time.Timer // nil once stopped
	shown bool
	done  float64
	text  string
	// closed and open count the cases of the proof that reported last.
	closed, open int
}

// StartProgress returns a bar that redraws itself until Stop.
func StartProgress(terminal io.Writer) *Progress {
	p := &Progress{terminal: terminal, start: time.Now(), text: "starting"}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(progressPeriod, p.draw)
	return p
}

// Set records the share of the run that is done, and the results so far.
func (p *Progress) Set(done float64, tally Tally) {
	if p != nil {
		p.Describe(done, fmt.Sprintf("%d checked, %d invalid", tally.Total(), tally.Invalid))
	}
}

// Describe is Set with the words that stand beside the bar.
func (p *Progress) Describe(done float64, text string) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.text = done, text
}

// Proving records the cases of a long proof. None is shown while no case is open.
func (p *Progress) Proving(closed, open int) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed, p.open = closed, open
}

// Stop removes the bar for good.
func (p *Progress) Stop() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer.Stop()
	p.timer = nil
	p.erase()
}

// Above returns a writer that takes the bar off the screen before it writes to out.
func (p *Progress) Above(out io.Writer) io.Writer {
	if p == nil {
		return out
	}
	return aboveBar{p, out}
}

type aboveBar struct {
	bar *Progress
	out io.Writer
}

func (w aboveBar) Write(text []byte) (int, error) {
	w.bar.mu.Lock()
	defer w.bar.mu.Unlock()
	w.bar.erase()
	return w.out.Write(text)
}

func (p *Progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	cases := ""
	if p.open > 0 {
		cases = fmt.Sprintf("; %d cases closed, %d open", p.closed, p.open)
	}
	// A bar that cannot be drawn is no reason to end the run.
	_, _ = fmt.Fprintf(p.terminal, "%s[%-*s] %3.0f%%  %s, %v%s", eraseLine,
		progressWidth, strings.Repeat("#", int(p.done*progressWidth)), 100*p.done,
		p.text, time.Since(p.start).Round(time.Second), cases)
	p.shown = true
	p.timer.Reset(progressPeriod)
}

func (p *Progress) erase() {
	if p.shown {
		_, _ = io.WriteString(p.terminal, eraseLine)
		p.shown = false
	}
}
