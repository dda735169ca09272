package calendar

import "quince/runtime/numtext"

const (
	weekdayNames = "SunMonTueWedThuFriSat"
	monthNames   = "JanFebMarAprMayJunJulAugSepOctNovDec"
)

func appendName(dst []byte, names string, i int) []byte { return append(dst, names[3*i:3*i+3]...) }

func appendTwo(dst []byte, before byte, n int) []byte {
	return append(dst, before, '0'+byte(n)/10, '0'+byte(n)%10)
}

func appendClock(dst []byte, f *Fields) []byte {
	return appendTwo(appendTwo(numtext.AppendPadded(dst, uint64(f.Hour), 2), ':', f.Minute), ':', f.Second)
}

func appendYear(dst []byte, year, width int) []byte {
	if year < 0 {
		dst, year = append(dst, '-'), -year
	}
	return numtext.AppendPadded(dst, uint64(year), width)
}

// AppendISO appends toISOString: 2024-01-15T10:30:00.000Z.
func AppendISO(dst []byte, t int64) []byte {
	f, width := Split(t), 6
	if f.Year > 9999 {
		dst = append(dst, '+')
	} else if f.Year >= 0 {
		width = 4
	}
	dst = appendTwo(appendTwo(appendYear(dst, f.Year, width), '-', f.Month+1), '-', f.Day)
	dst = append(appendClock(append(dst, 'T'), &f), '.')
	return append(numtext.AppendPadded(dst, uint64(f.Millisecond), 3), 'Z')
}

// AppendUTC appends toUTCString: Mon, 15 Jan 2024 10:30:00 GMT.
func AppendUTC(dst []byte, t int64) []byte {
	f := Split(t)
	dst = appendTwo(append(appendName(dst, weekdayNames, f.Weekday), ','), ' ', f.Day)
	dst = appendName(append(dst, ' '), monthNames, f.Month)
	dst = appendYear(append(dst, ' '), f.Year, 4)
	return append(appendClock(append(dst, ' '), &f), " GMT"...)
}

// AppendDate appends toDateString: Mon Jan 15 2024.
func (z *Zone) AppendDate(dst []byte, t int64) []byte {
	f := Split(z.Local(t))
	dst = appendName(append(appendName(dst, weekdayNames, f.Weekday), ' '), monthNames, f.Month)
	return appendYear(append(appendTwo(dst, ' ', f.Day), ' '), f.Year, 4)
}

// AppendTime appends toTimeString: 05:30:00 GMT-0500 (Eastern Standard Time). It is UTF-8, since a few
// names have accents.
func (z *Zone) AppendTime(dst []byte, t int64) []byte {
	f := Split(z.Local(t))
	dst = appendOffset(append(appendClock(dst, &f), ' '), z.Offset(t), "")
	return append(z.AppendLongName(append(dst, " ("...), t), ')')
}

// AppendDateTime appends toString, in UTF-8.
func (z *Zone) AppendDateTime(dst []byte, t int64) []byte {
	return z.AppendTime(append(z.AppendDate(dst, t), ' '), t)
}

func appendOffset(dst []byte, offset int64, separator string) []byte {
	sign, minutes := byte('+'), int(offset/60000)
	if minutes < 0 {
		sign, minutes = '-', -minutes
	}
	dst = append(appendTwo(append(dst, "GMT"...), sign, minutes/60), separator...)
	return numtext.AppendPadded(dst, uint64(minutes%60), 2)
}
