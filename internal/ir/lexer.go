package ir

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A tokenKind is one of the constants below, or else the byte of a punctuation mark.
type tokenKind uint8

const (
	tEOF    tokenKind = iota
	tBad              // text says what is wrong
	tWord             // a keyword or type
	tLabel            // name:
	tLocal            // %name
	tGlobal           // @name
	tComdat           // $name
	tMeta             // !name or !0
	tHash             // #0 or #dbg_value
	tString
	tInt   // decimal
	tFloat // also 0x…, +inf and the like
	tDots
	tArrow
)

// A lexer holds the current token. A copy of it is a bookmark.
type lexer struct {
	kind tokenKind
	text string // without sigil, quotes and escapes
	pos  Pos
	// The token is src[start:off]; the one before it ended at prevEnd, in prevLine.
	start, off        int
	prevEnd, prevLine int

	src             string
	line, lineStart int
	alive           bool // Alive2's notation, whose words and names take more characters
}

func newLexer(src string) lexer { return lexer{src: src, line: 1} }

// byteClasses has, for each ASCII byte, 'w' if it may stand in a keyword, 'n' if only in a name,
// 'p' for punctuation, and 's' for what skipBody must look at among the rest.
const byteClasses = "..........s....................." +
	"..s.n...ppp.pnnswwwwwwwwwwpsppp." +
	".wwwwwwwwwwwwwwwwwwwwwwwwwwp.ppw" +
	".wwwwwwwwwwwwwwwwwwwwwwwwwwppp.." +
	"................................................................" +
	"................................................................"

func (l *lexer) at(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

func (l *lexer) endOf(i int, ok func(byte) bool) int {
	for src := l.src; i < len(src) && ok(src[i]); {
		i++
	}
	return i
}

func (l *lexer) endOfName(i int) int {
	for src := l.src; i < len(src) && (byteClasses[src[i]] == 'w' || byteClasses[src[i]] == 'n'); {
		i++
	}
	return i
}

func (l *lexer) endOfLine(i int) int {
	if n := strings.IndexByte(l.src[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(l.src)
}

// passLines counts the line ends in src[from:to].
func (l *lexer) passLines(from, to int) {
	if n := strings.Count(l.src[from:to], "\n"); n > 0 {
		l.line, l.lineStart = l.line+n, from+strings.LastIndexByte(l.src[from:to], '\n')+1
	}
}

func (l *lexer) set(kind tokenKind, from, to int) { l.kind, l.text, l.off = kind, l.src[from:to], to }

func (l *lexer) bad(why string, end int) { l.kind, l.text, l.off = tBad, why, end }

func (l *lexer) next() {
	src, i := l.src, l.off
	l.prevEnd, l.prevLine = i, l.line
	for i < len(src) {
		if c := src[i]; c == ' ' || c == '\t' {
			i++
		} else if c == '\n' {
			i++
			l.line, l.lineStart = l.line+1, i
		} else if c == ';' {
			i = l.endOfLine(i)
		} else {
			break
		}
	}
	l.start, l.pos = i, Pos{l.line, i - l.lineStart + 1}
	if i == len(src) {
		l.set(tEOF, i, i)
		return
	}
	switch c := src[i]; {
	case isLetter(c) || c == '_':
		l.word(i)
	case c == '%':
		if l.name(tLocal, i+1); l.alive && l.kind == tLocal && l.at(l.off) == ':' {
			l.kind, l.off = tLabel, l.off+1
		}
	case c == '=' && l.at(i+1) == '>':
		l.set(tArrow, i, i+2)
	case byteClasses[c] == 'p':
		l.kind, l.off = tokenKind(c), i+1
	case c == '@':
		l.name(tGlobal, i+1)
	default:
		l.other(c, i)
	}
}

func (l *lexer) word(start int) {
	src, i := l.src, start+1
	for i < len(src) && byteClasses[src[i]] == 'w' {
		i++
	}
	if l.at(i) != ' ' {
		if l.label(start, i) {
			return
		}
		if l.alive {
			i = l.endOfName(i)
		}
	}
	l.set(tWord, start, i)
}

// label takes a label that begins at start and has name bytes up to i, if there is one.
func (l *lexer) label(start, i int) bool {
	if i = l.endOfName(i); l.at(i) != ':' {
		return false
	}
	l.kind, l.text, l.off = tLabel, trimZeros(l.src[start:i]), i+1
	return true
}

// trimZeros gives a numbered name its one spelling.
func trimZeros(name string) string {
	if name[0] == '0' && isNumber(name) {
		for len(name) > 1 && name[0] == '0' {
			name = name[1:]
		}
	}
	return name
}

func (l *lexer) name(kind tokenKind, i int) {
	switch end := l.endOfName(i); {
	case l.alive && (l.at(i) == '#' || l.at(end) == '#' || end > i && isDigit(l.src[i])): // as in %#0, %0_range and %#range_0_%x
		l.set(kind, i, l.endOf(i, func(c byte) bool { return isNameByte(c) || c == '#' || c == '%' }))
	case end > i && isDigit(l.src[i]):
		l.set(kind, i, l.endOf(i, isDigit))
		l.text = trimZeros(l.text)
	case end > i:
		l.set(kind, i, end)
	case l.at(i) == '"':
		l.quoted(kind, i)
		l.checkQuotedName()
	default:
		l.bad("expected a name; write one with characters outside ASCII in quotes", i)
	}
}

// checkQuotedName keeps %"0" apart from %0, by leaving its quotes on.
func (l *lexer) checkQuotedName() {
	switch {
	case l.kind == tBad:
	case l.text == "" || strings.Contains(l.text, "\x00"):
		l.bad("a name may not be empty or hold a zero byte", l.off)
	case isNumber(l.text):
		l.text = `"` + l.text + `"`
	}
}

func (l *lexer) quoted(kind tokenKind, open int) {
	n := strings.IndexByte(l.src[open+1:], '"')
	if n < 0 {
		l.bad("string has no closing quote", open+1)
		return
	}
	l.kind, l.text, l.off = kind, unescape(l.src[open+1:open+1+n]), open+n+2
	l.passLines(open, l.off)
}

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	b := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) && s[i+1] == '\\' {
			i++
		} else if c == '\\' && i+2 < len(s) && all(s[i+1:i+3], isHexDigit) {
			c = byte(hexValue(s[i+1 : i+3]))
			i += 2
		}
		b = append(b, c)
	}
	return string(b)
}

// hexValue reads up to 16 digits, known to be hexadecimal.
func hexValue(digits string) uint64 {
	n, _ := strconv.ParseUint(digits, 16, 64)
	return n
}

func (l *lexer) other(c byte, i int) {
	switch {
	case isNameByte(c) && l.label(i, i):
	case isDigit(c) || c == '-' || c == '+':
		l.number(i)
	case c == '"':
		if l.quoted(tString, i); l.kind == tString && l.at(l.off) == ':' {
			l.kind, l.off = tLabel, l.off+1
			l.checkQuotedName()
		}
	case c == '!':
		if l.set(tMeta, i+1, l.endOf(i+1, func(c byte) bool { return isNameByte(c) || c == '\\' })); l.text == "" {
			l.kind = '!'
		}
	case c == '#' && l.alive && l.label(i, i+1):
	case c == '#':
		l.set(tHash, i+1, l.endOfName(i+1))
	case c == '$':
		l.name(tComdat, i+1)
	case strings.HasPrefix(l.src[i:], "..."):
		l.set(tDots, i, i+3)
	case strings.HasPrefix(l.src[i:], "/*"):
		l.blockComments(i)
	default:
		r, size := utf8.DecodeRuneInString(l.src[i:])
		l.bad(fmt.Sprintf("unexpected character %q", r), i+size)
	}
}

// blockComments passes a run of comments in a loop, so that next recurses only once.
func (l *lexer) blockComments(start int) {
	prevEnd, prevLine, i := l.prevEnd, l.prevLine, start
	for {
		if c := l.at(i); c == ' ' || c == '\t' || c == '\n' {
			i++
		} else if c == ';' {
			i = l.endOfLine(i)
		} else if c != '/' || l.at(i+1) != '*' {
			break
		} else if n := strings.Index(l.src[i+2:], "*/"); n >= 0 {
			i += n + 4
		} else {
			l.bad("comment has no end", len(l.src))
			return
		}
	}
	l.passLines(start, i)
	l.off = i
	l.next()
	l.prevEnd, l.prevLine = prevEnd, prevLine
}

func (l *lexer) number(start int) {
	i := start
	if !isDigit(l.src[i]) {
		i++
	}
	kind, digit, exponent := tInt, isDigit, byte('e')
	switch {
	case isLetter(l.at(i)):
		l.set(tFloat, start, l.endOf(i, isLetter))
		return
	case !isDigit(l.at(i)):
		l.bad("expected a number after the sign", i)
		return
	case l.at(i) == '0' && l.at(i+1) == 'x':
		kind, digit, exponent, i = tFloat, isHexDigit, 'p', i+2
		if strings.IndexByte("HRKLM", l.at(i)) >= 0 {
			i++
		}
	}
	if i = l.endOf(i, digit); l.at(i) == '.' || l.alive && l.at(i) == exponent {
		if kind = tFloat; l.at(i) == '.' {
			i = l.endOf(i+1, digit)
		}
		if l.at(i)|0x20 == exponent {
			digits := i + 1
			if l.at(digits) == '+' || l.at(digits) == '-' {
				digits++
			}
			if isDigit(l.at(digits)) {
				i = l.endOf(digits, isDigit)
			}
		}
	}
	l.set(kind, start, i)
}

// skipBody passes a function's body, whose "{" is the current token, and returns where it ends.
// A line that begins with "define" ends it too, so that a lost brace costs one function.
func (l *lexer) skipBody() (end int) {
	const nextDefinition = "\ndefine "
	src, i := l.src, l.off
	for depth := 1; depth > 0 && i < len(src); {
		c := src[i]
		if class := byteClasses[c]; class != 's' && c < '{' {
			i++
			continue
		}
		switch i++; c {
		case '{':
			depth++
		case '}':
			depth--
		case ';':
			i = l.endOfLine(i)
		case '\n':
			l.line, l.lineStart = l.line+1, i
			if strings.HasPrefix(src[i-1:], nextDefinition) {
				depth = 0
			}
		case '"', '/':
			closer := `"`
			if c == '/' {
				if l.at(i) != '*' {
					continue
				}
				closer, i = "*/", i+1
			}
			inside, _, closed := strings.Cut(src[i:], closer)
			if c == '/' && !closed {
				closer = ""
			} else if c == '"' && (!closed || strings.Contains(inside, nextDefinition)) {
				continue
			}
			l.passLines(i, i+len(inside))
			i += len(inside) + len(closer)
		}
	}
	l.off = i
	l.next()
	return i
}
