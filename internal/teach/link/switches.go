package link

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fpverify/internal/verdict"
)

// A link carries the command's switches that can change a verdict, in the command's spelling.
// The NaN model has a field of its own.

type toggle struct {
	word string
	on   *bool
}

type bound struct {
	prefix string
	n      *int
}

func settings(c *verdict.Options) ([]toggle, []bound) {
	toggles := []toggle{
		{"--nsz=results", &c.NSZResults},
		{"--flush-inputs=may", &c.MayFlushInputs},
		{"--rewrite-flags=every", &c.EveryFlag},
		{"--vscales=power-of-two", &c.VscalePowerOfTwo},
		{"--undef-inputs", &c.UndefInputs},
		{"--disable-poison-input", &c.NoPoisonInputs},
	}
	return toggles, []bound{{"--unroll=", &c.Unroll}, {"--max-vscale=", &c.MaxVscale}}
}

const largestBound = 1024

// Switches spells where the options depart from the defaults.
func Switches(opts verdict.Options) (words []string) {
	toggles, bounds := settings(&opts)
	for _, t := range toggles {
		if *t.on {
			words = append(words, t.word)
		}
	}
	for _, b := range bounds {
		if *b.n != 0 {
			words = append(words, b.prefix+strconv.Itoa(*b.n))
		}
	}
	return words
}

// Apply returns the options with the switches that Switches spells.
func Apply(words []string, opts verdict.Options) (verdict.Options, error) {
	toggles, bounds := settings(&opts)
	for _, word := range words {
		if i := slices.IndexFunc(toggles, func(t toggle) bool { return t.word == word }); i >= 0 {
			*toggles[i].on = true
			continue
		}
		i := slices.IndexFunc(bounds, func(b bound) bool { return strings.HasPrefix(word, b.prefix) })
		if i < 0 {
			return opts, fmt.Errorf("the playground has no switch %s", word)
		}
		n, err := strconv.Atoi(strings.TrimPrefix(word, bounds[i].prefix))
		if err != nil || n < 1 || n > largestBound {
			return opts, fmt.Errorf("%s needs a number from 1 to %d", word, largestBound)
		}
		*bounds[i].n = n
	}
	return opts, nil
}
