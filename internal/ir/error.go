package ir

import (
	"fmt"
	"strings"
	"unicode"
)

// An Error is a fault at a place in a file.
type Error struct {
	File string
	Pos  Pos
	Msg  string

	before, after string // the line, split at Pos
}

// Error returns "file:line:col: error: message", the line, and a caret under the place.
func (e *Error) Error() string {
	visible := func(r rune) rune {
		if r != '\t' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}
	blank := func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}
	return fmt.Sprintf("%s:%d:%d: error: %s\n%s\n%s^", e.File, e.Pos.Line, e.Pos.Col, strings.Map(visible, e.Msg),
		strings.Map(visible, e.before+e.after), strings.Map(blank, e.before))
}

// excerptBytes bounds a message, and the text shown on either side of the caret.
const excerptBytes = 240

func clip(s string) string {
	if len(s) > excerptBytes {
		return s[:excerptBytes] + "..."
	}
	return s
}

// failAt abandons the function body or file that is being read; try recovers.
func (p *parser) failAt(pos Pos, format string, args ...any) {
	lines := *p.lines
	if lines == nil {
		lines = make([]int32, 1, strings.Count(p.whole, "\n")+2)
		for line := range strings.SplitSeq(p.whole, "\n") {
			lines = append(lines, lines[len(lines)-1]+int32(len(line))+1)
		}
		*p.lines = lines
	}
	line := p.whole[lines[pos.Line-1] : lines[pos.Line]-1]
	at := min(pos.Col-1, len(line))
	e := &Error{File: p.module.File, Pos: pos, Msg: clip(fmt.Sprintf(format, args...)), before: line[:at], after: clip(line[at:])}
	if at > excerptBytes {
		e.before = "..." + line[at-excerptBytes:at]
	}
	panic(e)
}

// fail blames the current token.
func (p *parser) fail(format string, args ...any) { p.failAt(p.pos, format, args...) }

// expected fails because the current token is not what the grammar needs.
func (p *parser) expected(what string) {
	switch p.kind {
	case tEOF:
		p.fail("expected %s, but the text ends", what)
	case tBad:
		p.fail("%s", p.text)
	}
	p.fail("expected %s, found '%s'", what, p.src[p.start:p.off])
}

func try(read func()) (err *Error) {
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			if err, ours = r.(*Error); !ours {
				panic(r)
			}
		}
	}()
	read()
	return nil
}
