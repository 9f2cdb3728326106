package playground

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"fpverify/internal/ir"
)

// A mistake is in what the user typed. Line is 0 if it has no place; Column counts as editors do.
type mistake struct {
	Side    string `json:"side"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	// ToEnd marks the rest of the line, and not one word.
	ToEnd bool `json:"toEnd,omitempty"`
	// Whole says that the side holds a whole pair, which can be split.
	Whole bool `json:"whole,omitempty"`
}

type mistakes []mistake

func (m mistakes) Error() string {
	if m[0].Line == 0 {
		return m[0].Message
	}
	return fmt.Sprintf("line %d of the %s: %s", m[0].Line, m[0].Side, m[0].Message)
}

func mistaken(format string, args ...any) error {
	return mistakes{{Message: fmt.Sprintf(format, args...)}}
}

// line returns a line of the text, counting from 1, or "".
func (s side) line(number int) string {
	if lines := strings.Split(s.text, "\n"); number > 0 && number <= len(lines) {
		return lines[number-1]
	}
	return ""
}

func (s side) mistakeAt(pos ir.Pos, message string) mistake {
	line := s.line(pos.Line)
	before := line[:min(max(pos.Col-1, 0), len(line))]
	return mistake{Side: s.name, Line: pos.Line, Column: len(utf16.Encode([]rune(before))), Message: message}
}

func (s side) holdsBoth(what string) mistake {
	message := fmt.Sprintf("the %s holds %s: put each side into its own editor", s.name, what)
	return mistake{Side: s.name, Message: message, Whole: true}
}

// bareInstructions finds the first instruction of a text that has no function around it.
func bareInstructions(text string) (pos ir.Pos, found bool) {
	for i, line := range strings.Split(text, "\n") {
		code, _, _ := strings.Cut(line, ";")
		switch words := strings.Fields(code); {
		case len(words) == 0:
		case words[0] == "define":
			return pos, false
		case words[0] == "ret" || words[0] == "store" || words[0] == "call" || words[0][0] == '%' && !strings.Contains(code, "type"):
			return ir.Pos{Line: i + 1, Col: strings.Index(line, words[0]) + 1}, true
		}
	}
	return pos, false
}

func needsDefine(side string) string {
	name := map[string]string{"source": "src", "target": "tgt"}[side]
	return "instructions belong in a function: put `define float @" + name + "(float %x) {` above them, and end with `ret` and `}`"
}

// placeReason marks the line that the reason for an unsupported pair names as "(source:3)", and
// returns the reason in the page's words.
func (r reading) placeReason(reason string) (string, mistakes) {
	for _, s := range r.sides {
		what, rest, _ := strings.Cut(reason, " ("+s.name+":")
		digits, after, _ := strings.Cut(rest, ")")
		if number, err := strconv.Atoi(digits); err == nil {
			line := s.line(number)
			m := s.mistakeAt(ir.Pos{Line: number, Col: 1 + len(line) - len(strings.TrimLeft(line, " \t"))}, "not modelled: "+what)
			m.ToEnd = true
			return fmt.Sprintf("Line %d of the %s is not modelled: %s%s", number, s.name, what, after), mistakes{m}
		}
	}
	return reason, nil
}

// misspellings marks the calls of an unknown intrinsic whose name is one slip from a known one.
func (s side) misspellings() (found mistakes) {
	const mostTries = 4
	tried := map[string]bool{}
	for _, f := range s.module.Functions {
		for in := range f.Instructions() {
			if in.Call == nil || in.Call.Callee.Func == nil || in.Call.Callee.Func.Intrinsic != "" {
				continue
			}
			name := in.Call.Callee.Func.Name
			if !strings.HasPrefix(name, "llvm.") || tried[name] || len(tried) == mostTries {
				continue
			}
			tried[name] = true
			if meant := nearestIntrinsic(name); meant != "" {
				pos := ir.Pos{Line: in.Pos.Line, Col: 1 + strings.Index(s.line(in.Pos.Line), "@"+name)}
				found = append(found, s.mistakeAt(pos, fmt.Sprintf("@%s is no intrinsic that fpverify knows: did you mean @%s?", name, meant)))
			}
		}
	}
	return found
}

// nearestIntrinsic lets the reader pick among the names that are one letter away, or returns "".
func nearestIntrinsic(name string) string {
	const longest = 48
	if len(name) > longest || strings.ContainsFunc(name, func(r rune) bool { return r > 'z' || r < '.' }) {
		return ""
	}
	var text strings.Builder
	seen := map[string]bool{name: true}
	try := func(candidate string) {
		if !seen[candidate] {
			seen[candidate] = true
			text.WriteString(`declare void @"` + candidate + "\"()\n")
		}
	}
	for i := len("llvm."); i < len(name); i++ {
		if i+1 < len(name) {
			try(name[:i] + name[i+1:i+2] + name[i:i+1] + name[i+2:])
		}
		try(name[:i] + name[i+1:])
		for letter := 'a'; letter <= 'z'; letter++ {
			try(name[:i] + string(letter) + name[i+1:])
			try(name[:i] + string(letter) + name[i:])
		}
	}
	if file, err := ir.Parse("", text.String()); err == nil {
		for _, f := range file.Module.Functions {
			if f.Intrinsic != "" {
				return f.Name
			}
		}
	}
	return ""
}
