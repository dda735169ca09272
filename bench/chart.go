package main

import (
	"fmt"
	"html"
)

// A bar is a program's speed-up.
type bar struct {
	name    string
	speedup float64
}

// drawChart returns an SVG picture of speed-ups, with a line where quince and the JITs are level.
func drawChart(bars []bar) []byte {
	const left, top, pitch, span = 110, 34, 20, 460
	most := 2.0
	for _, b := range bars {
		most = max(most, b.speedup)
	}
	bottom := top + pitch*len(bars)
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">
<rect width="100%%" height="100%%" fill="white"/>
<text x="%d" y="20" font-weight="bold">Times the speed of the faster of Node and Bun</text>
`, left+span+50, bottom+22, left)
	for i, b := range bars {
		y, width := top+pitch*i, span*b.speedup/most
		svg = fmt.Appendf(svg, `<text x="%d" y="%d" text-anchor="end">%s</text><rect x="%d" y="%d" width="%.0f" height="14" fill="#d9a521"/><text x="%.0f" y="%d">%.2f</text>
`, left-8, y+11, html.EscapeString(b.name), left, y, width, left+max(width, span/most)+5, y+11, b.speedup)
	}
	level := left + span/most
	return fmt.Appendf(svg, `<path d="M%.0f %dV%d" stroke="#333"/><text x="%.0f" y="%d" text-anchor="middle">1</text>
</svg>
`, level, top-4, bottom, level, bottom+14)
}
