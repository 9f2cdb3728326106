//go:build linux

package main

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// The picture's size, and the edges of the plot within it.
const (
	width, height            = 720, 400
	left, right, top, bottom = 70, 690, 44, 346
)

// cactus draws, for each tool, the time of its slowest pair against how many
// of its quickest pairs are taken. A page's theme need not be the browser's, so there
// is no background, and every colour has a contrast near 4 with both white and black.
func cactus(tallies []tally, limit time.Duration) string {
	const ink = "#767d86"
	strokes := []struct{ colour, dashes string }{{"#2f7fe0", "none"}, {"#cf5f14", "7 4"}, {"#23905a", "2 4"}, {"#a862d1", "10 4 2 4"}}
	pairs, ceiling := len(tallies[0].outcomes), max(limit, 10*shortest)
	x := func(count int) float64 { return left + (right-left)*float64(count)/float64(pairs) }
	y := func(d time.Duration) float64 {
		return bottom - (bottom-top)*math.Log(float64(max(d, shortest))/float64(shortest))/math.Log(float64(ceiling)/float64(shortest))
	}
	var svg strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" role="img" font-family="sans-serif" font-size="14" fill="%s">`, width, height, ink)
	add(`<title>Time for each pair, quickest first. Lower and further right is better.</title>`)
	for d := shortest; d <= ceiling; d *= 10 {
		add(`<path d="M%d %.1fH%d" stroke="%s" stroke-opacity=".35"/>`, left, y(d), right, ink)
		add(`<text x="%d" y="%.1f" text-anchor="end">%s</text>`, left-8, y(d)+5, brief(d))
	}
	for count := 0; count <= pairs; count += tickStep(pairs) {
		add(`<path d="M%.1f %dv5" stroke="%s"/>`, x(count), bottom, ink)
		add(`<text x="%.1f" y="%d" text-anchor="middle">%d</text>`, x(count), bottom+21, count)
	}
	add(`<path d="M%d %dV%dH%dV%[2]d" fill="none" stroke="%[5]s"/>`, left, top, bottom, right, ink)
	add(`<text x="%d" y="%d" text-anchor="middle">Pairs decided within that time each, of %d</text>`, (left+right)/2, height-10, pairs)
	for i, t := range tallies {
		style := strokes[i%len(strokes)]
		stroke := fmt.Sprintf(`fill="none" stroke="%s" stroke-dasharray="%s" stroke-width="2.5" stroke-linejoin="round"`, style.colour, style.dashes)
		var points []string
		times := t.decidedTimes()
		for n, d := range times {
			if n == 0 {
				points = append(points, fmt.Sprintf("%d,%.1f", left, y(d)))
			}
			if n == len(times)-1 || int(x(n+1)) != int(x(n+2)) { // one point for each pixel
				points = append(points, fmt.Sprintf("%.1f,%.1f", x(n+1), y(d)))
			}
		}
		add(`<polyline points="%s" %s/>`, strings.Join(points, " "), stroke)
		key, line := left+i%2*(right-left)/2, 19+i/2*15
		add(`<path d="M%d %dh29" %s/>`, key, line, stroke)
		add(`<text x="%d" y="%d" fill="%s" font-weight="bold">%s: %s decided</text>`, key+37, line+5, style.colour, t.name, t.shareWithin(limit))
	}
	add(`</svg>`)
	return svg.String()
}

// tickStep returns a round number that cuts n into at most eight parts.
func tickStep(n int) int {
	for scale := 1; ; scale *= 10 {
		for _, step := range []int{scale, 2 * scale, 5 * scale} {
			if n <= 8*step {
				return step
			}
		}
	}
}
