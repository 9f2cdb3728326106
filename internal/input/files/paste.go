package files

import (
	"fmt"
	"strings"

	"fpverify/internal/input/fence"
)

// unwrap returns the IR in a Markdown text or a diff, and any other text as it is. All other lines
// are left blank, so that positions stay true. A fenced diff counts only where no fence holds IR.
func unwrap(text string) (string, error) {
	if isDiff(text) {
		return newSide(text, 1)
	}
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return text, nil
	}
	var code, diffs excerpts
	var fault error
	fenced := false
	for f := range fence.All(text) {
		switch fenced = true; {
		case f.Language == "diff" || f.Language == "patch" || isDiff(f.Code):
			side, err := newSide(outdent(f.Code, len(f.Margin)), f.Line+1)
			if err != nil && fault == nil {
				fault = err
			} else if isIR("", side) {
				diffs.add(f.Line, side)
			}
		case isIR(f.Language, f.Code):
			code.add(f.Line, f.Code)
		}
	}
	switch {
	case !fenced:
		return text, nil
	case code.lines > 0:
		return code.text.String(), nil
	}
	return diffs.text.String(), fault
}

// excerpts hold some lines of a text in their places.
type excerpts struct {
	text  strings.Builder
	lines int
}

func (e *excerpts) add(after int, text string) {
	e.text.WriteString(strings.Repeat("\n", after-e.lines))
	e.text.WriteString(text)
	e.lines = after + strings.Count(text, "\n")
}

// isIR tells IR from the commands, C++ and output that a review also quotes.
func isIR(language, code string) bool {
	switch language {
	case "llvm", "ll", "llvm-ir", "ir":
		return true
	}
	for line := range strings.Lines(code) {
		switch word, _, _ := strings.Cut(strings.TrimSpace(line), " "); word {
		case "define", "declare", "attributes", "target":
			return true
		}
	}
	return false
}

func isDiff(text string) bool {
	text = strings.TrimLeft(text, " \t\n")
	for _, start := range []string{"diff --git ", "--- a/", "--- /dev/null", "@@ -", "+define ", "+declare ", "+; "} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return false
}

// outdent takes the indentation of a list item off each line.
func outdent(code string, width int) string {
	var text strings.Builder
	for line := range strings.Lines(code) {
		text.WriteString(line[min(width, len(line)-len(strings.TrimLeft(line, " "))):])
	}
	return text.String()
}

// newSide returns what a diff shows of its new file. A function that it shows in part is refused,
// since the lines that are left might pass for the whole.
func newSide(diff string, number int) (string, error) {
	var text strings.Builder
	inFunction := false
	partial := func() error {
		return fmt.Errorf("line %d: this diff shows only part of a function; give the patched file, or use `fpverify checks --since`", number)
	}
	for line := range strings.Lines(diff) {
		code := strings.TrimSpace(line[1:])
		switch isNew := line[0] == ' ' || line[0] == '+' && !strings.HasPrefix(line, "+++ "); {
		case !isNew && line[0] == '@' && inFunction,
			isNew && !inFunction && (code == "}" || strings.HasPrefix(code, "ret ") || strings.HasPrefix(code, "%") && !strings.Contains(code, " = type ")):
			return "", partial()
		case isNew:
			if strings.HasPrefix(code, "define ") || code == "}" {
				inFunction = !strings.HasSuffix(code, "}")
			}
			text.WriteString(" " + line[1:])
		default:
			text.WriteByte('\n')
		}
		number++
	}
	if number--; inFunction {
		return "", partial()
	}
	return text.String(), nil
}
