package filecheck

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"fpverify/internal/input/pairs"
)

// A piece is literal text followed by a capture, such as "fneg float " and "[[X:%.*]]".
// The last piece of a pattern has no capture.
type piece struct {
	text string
	// name is the capture's. A number, as in #0 or !0, counts as a capture too,
	// since it refers to opt's output and not to the test.
	name  string
	sigil byte   // '%', '#', '!' or '@', whether it stands before the capture or in it; else 0
	regex string // "" for a use of an earlier capture
}

var numbered = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[ {(),])([#!])(\d+)\b`) })

var withoutClasses = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[[^]]*\]`) })

// asLiteral returns the pattern that matches a text.
func asLiteral(text string) string {
	if !strings.Contains(text, "[[") && !strings.Contains(text, "{{") {
		return text
	}
	return strings.NewReplacer("[[", `{{\[\[}}`, "{{", `{{\{\{}}`).Replace(text)
}

// splitPattern fails on a regular expression, as that leaves text unknown.
func splitPattern(pattern string) ([]piece, error) {
	if strings.ContainsAny(pattern, "#!") {
		pattern = numbered().ReplaceAllString(pattern, "$1$2[[$3]]")
	}
	var pieces []piece
	var text strings.Builder
	for pattern != "" {
		switch {
		case strings.HasPrefix(pattern, "{{"):
			regex, rest, _ := strings.Cut(pattern[2:], "}}")
			literal := strings.ReplaceAll(regex, `\`, "")
			if regexp.QuoteMeta(literal) != regex {
				return nil, fmt.Errorf("{{%s}} hides part of the line", regex)
			}
			text.WriteString(literal)
			pattern = rest
		case strings.HasPrefix(pattern, "[[") && !strings.HasPrefix(pattern, "[[["):
			end := captureEnd(pattern)
			if end < 3 {
				return nil, errors.New("a capture is malformed")
			}
			p := newPiece(text.String(), pattern[2:end])
			if strings.ContainsAny(withoutClasses().ReplaceAllString(p.regex, ""), " ,|") {
				return nil, fmt.Errorf("[[%s]] stands for more than a name", p.name)
			}
			pieces = append(pieces, p)
			text.Reset()
			pattern = pattern[end+2:]
		default:
			text.WriteByte(pattern[0])
			pattern = pattern[1:]
		}
	}
	return append(pieces, piece{text: text.String()}), nil
}

// captureEnd finds the "]]" that closes a capture, past the brackets of its regular expression.
func captureEnd(pattern string) int {
	depth := 0
	for i := 2; i < len(pattern); i++ {
		switch {
		case depth == 0 && strings.HasPrefix(pattern[i:], "]]"):
			return i
		case pattern[i] == '\\':
			i++
		case pattern[i] == '[':
			depth++
		case pattern[i] == ']':
			depth--
		}
	}
	return -1
}

func newPiece(text, capture string) piece {
	const sigils = "%#!@"
	p := piece{text: text}
	p.name, p.regex, _ = strings.Cut(capture, ":")
	if last := len(text) - 1; last >= 0 && strings.IndexByte(sigils, text[last]) >= 0 {
		p.text, p.sigil = text[:last], text[last]
	} else if p.regex != "" && strings.IndexByte(sigils, p.regex[0]) >= 0 {
		p.sigil = p.regex[0]
	}
	return p
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte("._-$", c) >= 0
}

// cutName splits off the plain or quoted name that text starts with.
func cutName(text string) (name, rest string) {
	if quoted, ok := strings.CutPrefix(text, `"`); ok {
		name, rest, _ = strings.Cut(quoted, `"`)
		return unescape(name), rest
	}
	end := 0
	for end < len(text) && isNameByte(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

// unescape reads LLVM's escapes, \\ and \XX.
func unescape(quoted string) string {
	var name []byte
	for i := 0; i < len(quoted); i++ {
		c := quoted[i]
		if code, err := strconv.ParseUint(quoted[i+1:min(i+3, len(quoted))], 16, 8); c == '\\' && err == nil {
			c, i = byte(code), i+2
		} else if strings.HasPrefix(quoted[i:], `\\`) {
			i++
		}
		name = append(name, c)
	}
	return string(name)
}

// namesAfter returns each name in text that follows the sigil, with the text after it.
func namesAfter(text, sigil string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for {
			_, rest, ok := strings.Cut(text, sigil)
			var name string
			if name, text = cutName(rest); !ok || name != "" && !yield(name, text) {
				return
			}
		}
	}
}

// captureName returns the name that update_test_checks.py gives to the capture of a value.
func captureName(value string) string {
	if pairs.IsNumber(value) {
		return "TMP" + value
	}
	if rest, ok := strings.CutPrefix(value, "."); ok {
		value = "DOT" + rest
	}
	return strings.ToUpper(strings.ReplaceAll(strings.ReplaceAll(value, ".", "_"), "-", "_"))
}
