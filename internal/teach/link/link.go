// Package link writes the address at which the playground opens on a pair. The page's link.js
// reads it.
package link

import (
	"net/url"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/input/pairs"
	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// DefaultHost is where `fpverify serve` listens unless it is told otherwise.
const DefaultHost = "127.0.0.1:8754"

// To returns the link to a pair under the options, in the playground at base.
func To(base string, pair pairs.Pair, opts verdict.Options) string {
	source, target := files.Assuming(ir.LinkedText(pair.Source), pair.Assumes), ir.LinkedText(pair.Target)
	fields := url.Values{"source": {strings.TrimSpace(source)}, "target": {strings.TrimSpace(target)}}
	if opts.NaN != "" && opts.NaN != semantics.ModelOfTriple(pair.Source.Module.Triple) {
		fields.Set("nan", string(opts.NaN))
	}
	if words := Switches(opts); words != nil {
		fields.Set("switches", strings.Join(words, " "))
	}
	base, _, _ = strings.Cut(base, "#")
	return base + "#v=1&" + fields.Encode()
}
