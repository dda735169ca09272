package calendar

import (
	"quince/runtime/ascii"
	"quince/runtime/numtext"
)

// abbreviations has the long names that American English abbreviates, each followed by how.
const abbreviations = "Coordinated Universal Time|UTC|Greenwich Mean Time|GMT|Atlantic Standard Time|AST|Atlantic Daylight Time|ADT|" +
	"Eastern Standard Time|EST|Eastern Daylight Time|EDT|Central Standard Time|CST|Central Daylight Time|CDT|" +
	"Mountain Standard Time|MST|Mountain Daylight Time|MDT|Pacific Standard Time|PST|Pacific Daylight Time|PDT|" +
	"Alaska Standard Time|AKST|Alaska Daylight Time|AKDT|Hawaii-Aleutian Standard Time|HST|"

// AppendShortName appends the zone's abbreviation if Americans know one, and otherwise its offset.
func (z *Zone) AppendShortName(dst []byte, t int64) []byte {
	long := z.AppendLongName(nil, t)
	for rest := abbreviations; len(rest) > 0; {
		var name, short string
		name, rest = ascii.Cut(rest, '|')
		if short, rest = ascii.Cut(rest, '|'); string(long) == name {
			return append(dst, short...)
		}
	}
	return z.AppendOffset(dst, t, false)
}

// AppendOffset appends GMT+5:30 or GMT-8, or if long GMT+05:30 or GMT-08:00.
func (z *Zone) AppendOffset(dst []byte, t int64, long bool) []byte {
	if long {
		return appendOffset(dst, z.Offset(t), ":")
	}
	sign, minutes := byte('+'), z.Offset(t)/60000
	if minutes < 0 {
		sign, minutes = '-', -minutes
	}
	if dst = numtext.AppendInt(append(append(dst, "GMT"...), sign), minutes/60); minutes%60 != 0 {
		dst = appendTwo(dst, ':', int(minutes%60))
	}
	return dst
}
