package files

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// assumesMark begins a comment that names an assumption. So it stays with a text that is edited,
// divided or put into a link.
const assumesMark = "; fpverify assumes: "

// Assumptions returns what the comments of a text take for granted.
func Assumptions(text string) (all []string) {
	for _, rest := range strings.Split(text, assumesMark)[1:] {
		line, _, _ := strings.Cut(rest, "\n")
		if line = strings.TrimSpace(line); !slices.Contains(all, line) {
			all = append(all, line)
		}
	}
	return all
}

// Assuming returns the text with a comment at its end for each assumption.
func Assuming(text string, assumptions []string) string {
	for _, a := range assumptions {
		text = strings.TrimSuffix(text, "\n") + "\n" + assumesMark + strings.ReplaceAll(a, "\n", " ") + "\n"
	}
	return text
}

var traces = sync.OnceValue(func() (t struct{ setting, comment, laterHunk *regexp.Regexp }) {
	t.setting = regexp.MustCompile(`target\s+(?:triple|datalayout)\s*=\s*"[^"]+"|!"SemanticInterposition"`)
	t.comment = regexp.MustCompile(`;.*`)
	t.laterHunk = regexp.MustCompile(`^@@ -[\d,]+ \+(?:[2-9]|1\d)`)
	return t
})

// leftOut returns the assumptions under which the code that unwrap took from a text is all that
// bears on its functions. Unlike a symbol, a setting of the module is not missed by the reader.
func leftOut(text, code string) (assumes []string) {
	if code == text {
		return nil
	}
	read, inLaterHunk, hidesLines := strings.Split(code, "\n"), false, false
	code = traces().comment.ReplaceAllString(code, "")
	for i, line := range strings.Split(text, "\n") {
		switch line = strings.TrimLeft(line, " \t>"); {
		case i < len(read) && strings.TrimSpace(read[i]) != "":
			hidesLines = hidesLines || inLaterHunk
		case strings.HasPrefix(line, "@@ -"), strings.Contains(line, "```"), strings.Contains(line, "~~~"):
			inLaterHunk = traces().laterHunk.MatchString(line)
		case strings.HasPrefix(line, "-") && !strings.HasPrefix(line, "- "): // a diff removes it
		default:
			for _, setting := range traces().setting.FindAllString(line, -1) {
				if assumes == nil && !strings.Contains(code, setting) {
					assumes = []string{fmt.Sprintf("`%s` on line %d, which is not read, does not apply", setting, i+1)}
				}
			}
		}
	}
	if hidesLines && (!strings.Contains(code, "target triple") || !strings.Contains(code, "target datalayout")) {
		assumes = append(assumes, "the lines that the diff leaves out give no triple or data layout")
	}
	return assumes
}
