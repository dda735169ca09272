package calendar

import "quince/runtime/ascii"

// AppendLongName appends the English name that ICU has for the zone's present standard or daylight time.
//
// Each line of longNames is a standard name, a daylight name and the zones that use them, between bars.
func (z *Zone) AppendLongName(dst []byte, t int64) []byte {
	daylight, known := z.periodAt(inModernYear(t)).daylight, &z.longNames[0]
	if daylight {
		known = &z.longNames[1]
	}
	if len(*known) != 0 {
		return append(dst, *known...)
	}
	if len(z.Name) == 0 && z.Offset(t) == 0 {
		return append(dst, "Coordinated Universal Time"...)
	}
	for lines := longNames; len(lines) > 0 && len(z.Name) > 0; {
		var line, id string
		line, lines = ascii.Cut(lines, '\n')
		name, line := ascii.Cut(line, '|')
		summer, line := ascii.Cut(line, '|')
		if daylight {
			name = summer
		}
		for len(line) > 0 {
			if id, line = ascii.Cut(line, '|'); string(z.Name) == id {
				*known = name
				return append(dst, name...)
			}
		}
	}
	return appendOffset(dst, z.Offset(t), ":")
}

// inModernYear moves a time that 32 bits of seconds since 1970 cannot hold to a year from 2008 to 2035
// with the same calendar, as V8 does to choose the name.
func inModernYear(t int64) int64 {
	if t >= 0 && t <= (1<<31-1)*1000 {
		return t
	}
	f := Split(t)
	start, year := firstOfMonth(f.Year, 0), 1967
	if firstOfMonth(f.Year, 12)-start == 366 {
		year = 1956
	}
	year = 2008 + (year+weekdayOf(start)*12%28+3*28-2008)%28
	return t + (firstOfMonth(year, 0)-start)*msPerDay
}
