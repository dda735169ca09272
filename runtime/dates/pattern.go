package dates

import (
	"quince/runtime/calendar"
	"quince/runtime/numtext"
)

// Writing a time by a pattern.

func (p *pattern) appendAll(dst []byte, t int64) []byte {
	f := calendar.Split(p.zone.Local(t))
	dst = p.appendDate(dst, &f)
	switch {
	case !p.hasDate() || !p.hasTime() && p.zoneName == absent:
	case p.month == long:
		dst = append(dst, " at "...)
	case p.year|p.month|p.day == absent && p.hour != absent:
		dst = append(dst, ' ')
	default:
		dst = append(dst, ", "...)
	}
	if dst = p.appendTime(dst, &f); p.zoneName == absent {
		return dst
	}
	if p.hasTime() {
		dst = append(dst, ' ')
	}
	switch p.zoneName {
	case shortName:
		return p.zone.AppendShortName(dst, t)
	case longName:
		return p.zone.AppendLongName(dst, t)
	}
	return p.zone.AppendOffset(dst, t, p.zoneName == longOffset)
}

var (
	monthNames = [...]string{
		"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December",
	}
	weekdayNames = [...]string{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"}
)

// appendField writes a number or a name, after a separator if there is a field before it.
func appendField(dst []byte, separator string, follows bool, width, n int, name string) []byte {
	if width != absent && follows {
		dst = append(dst, separator...)
	}
	switch width {
	case twoDigit:
		return numtext.AppendPadded(dst, uint64(n%100), 2)
	case numeric:
		return numtext.AppendInt(dst, int64(n))
	case narrow:
		return append(dst, name[0])
	case short:
		return append(dst, name[:3]...)
	case long:
		return append(dst, name...)
	}
	return dst
}

func (p *pattern) appendDate(dst []byte, f *calendar.Fields) []byte {
	if p.month == absent && p.year == absent {
		dst = appendField(dst, "", false, p.day, f.Day, "")
		return appendField(dst, " ", p.day != absent, p.weekday, 0, weekdayNames[f.Weekday])
	}
	beforeDay, beforeYear := "/", "/"
	if p.month >= narrow {
		if beforeDay, beforeYear = " ", " "; p.day != absent {
			beforeYear = ", "
		}
	}
	dst = appendField(dst, "", false, p.weekday, 0, weekdayNames[f.Weekday])
	dst = appendField(dst, ", ", p.weekday != absent, p.month, f.Month+1, monthNames[f.Month])
	dst = appendField(dst, beforeDay, true, p.day, f.Day, "")
	return appendField(dst, beforeYear, p.month != absent, p.year, max(f.Year, 1-f.Year), "")
}

func (p *pattern) appendTime(dst []byte, f *calendar.Fields) []byte {
	h, hourWidth, minuteWidth, secondWidth := f.Hour, p.hour, min(p.minute, twoDigit), min(p.second, twoDigit)
	switch p.cycle {
	case h11:
		h %= 12
	case h23:
		hourWidth = min(hourWidth, twoDigit)
	case h24:
		h, hourWidth = (h+23)%24+1, min(hourWidth, twoDigit)
	default:
		h = (h+11)%12 + 1
	}
	if p.hour == absent && (p.minute == absent || p.second == absent) {
		minuteWidth, secondWidth = minuteWidth*numeric, secondWidth*numeric
	}
	dst = appendField(dst, "", false, hourWidth, h, "")
	dst = appendField(dst, ":", p.hour != absent, minuteWidth, f.Minute, "")
	if dst = appendField(dst, ":", p.minute != absent, secondWidth, f.Second, ""); p.fractions != absent {
		dst = numtext.AppendPadded(append(dst, '.'), uint64(f.Millisecond), 3)
		dst = dst[:len(dst)-3+p.fractions]
	}
	switch {
	case p.hour == absent || p.cycle >= h23:
		return dst
	case f.Hour < 12:
		return append(dst, " AM"...)
	}
	return append(dst, " PM"...)
}
