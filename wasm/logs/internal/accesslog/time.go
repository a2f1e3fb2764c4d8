package accesslog

import (
	"strconv"
	"strings"

	"github.com/crawlrules/crawlrules/wasm/internal/word"
)

// Day is in seconds. Package time is too large for crawlrules.wasm.
const Day = 86400

// anyTime reads a time as any log writes it, or returns 0.
func anyTime(text string) int {
	// Seconds, milliseconds and nanoseconds since 1970 all start with ten digits of seconds.
	if seconds, length := number(text[:min(len(text), 10)]); length == 10 {
		return seconds
	}
	if seconds, _ := bracketTime(strings.TrimPrefix(text, "[")); seconds != 0 {
		return seconds
	}
	if text, _, _ = strings.Cut(text, "\t"); len(text) > 1 && text[1] == '.' {
		if seconds, _ := strconv.ParseFloat(text, 64); 1e9 <= seconds && seconds < 1e10 {
			return int(seconds)
		}
	}
	return 0
}

// bracketTime reads a time at the start of text in either form that servers put in brackets.
func bracketTime(text string) (seconds, length int) {
	if len(text) < len("02/Jan/2006:15:04:05") || text[2] != '/' || text[6] != '/' {
		return ISOTime(text)
	}
	return withClock(days(fourDigits(text[7:]), month(text[3:6]), twoDigits(text)), text, len("02/Jan/2006:"))
}

// clock remembers the minute of the last time, which the next line mostly shares.
type clock struct {
	text   [4]uint64 // less the seconds
	minute int
}

// read is bracketTime.
func (c *clock) read(text string) (seconds, length int) {
	const usual = "02/Jan/2006:15:04:05 -0700]"
	if len(text) < len(usual) {
		return bracketTime(text)
	}
	date, year, minute, zone := word.Load(text), word.Load(text[8:]), word.Load(text[10:]), word.Load(text[19:])>>8
	second := twoDigits(text[len("02/Jan/2006:15:04:"):])
	if second < 60 && c.holds(date, year, minute, zone) {
		return c.minute + second, len(usual) - 1
	}
	if seconds, length = bracketTime(text); length == len(usual)-1 && text[2] == '/' && text[length] == ']' {
		c.text, c.minute = [...]uint64{date, year, minute, zone}, seconds-second
	}
	return seconds, length
}

// readValue is anyTime. In seconds since 1970, all but the last two digits stand for the minute.
func (c *clock) readValue(text string) int {
	var date, minute, colon, zone uint64
	second := notDigits
	switch {
	case len(text) >= len("1136214245") && isDigit(text[1]) && isDigit(text[2]) && isDigit(text[4]):
		date, second = word.Load(text), twoDigits(text[8:])
	case len(text) >= len("2006-01-02T15:04:05") && text[4] == '-' && text[17] < '6':
		date, minute, colon, second = word.Load(text), word.Load(text[8:]), uint64(text[16]), twoDigits(text[17:])
		zone = word.At(text, skipFraction(text, len("2006-01-02T15:04:05")))
	}
	if second == notDigits {
		return anyTime(text)
	}
	if !c.holds(date, minute, colon, zone) {
		seconds := anyTime(text)
		if seconds == 0 {
			return 0
		}
		c.text, c.minute = [...]uint64{date, minute, colon, zone}, seconds-second
	}
	return c.minute + second
}

func (c *clock) holds(first, second, third, fourth uint64) bool {
	return c.minute != 0 && first == c.text[0] && second == c.text[1] && third == c.text[2] && fourth == c.text[3]
}

// ISOTime reads a time such as 2006-01-02T15:04:05Z at the start of text, or returns zeros. With no zone it is UTC.
func ISOTime(text string) (seconds, length int) {
	if len(text) < len("2006-01-02T15:04:05") || text[4] != '-' && text[4] != '/' || text[7] != text[4] {
		return 0, 0
	}
	return withClock(days(fourDigits(text), twoDigits(text[5:]), twoDigits(text[8:])), text, len("2006-01-02T"))
}

// withClock adds to a day the time at text[i:], with any fraction and zone.
func withClock(day int, text string, i int) (seconds, length int) {
	clock := text[i : i+8]
	hour, minute, second := twoDigits(clock), twoDigits(clock[3:]), twoDigits(clock[6:])
	if day <= 0 || clock[2] != ':' || hour > 23 || minute > 59 || second > 60 {
		return 0, 0
	}
	seconds = day*Day + hour*3600 + minute*60 + second
	i = skipFraction(text, i+len(clock))
	zone := strings.TrimPrefix(text[i:], " ")
	if strings.HasPrefix(zone, "Z") {
		return seconds, len(text) - len(zone) + 1
	}
	if len(zone) < len("+0000") || zone[0] != '+' && zone[0] != '-' {
		return seconds, i
	}
	minutes := strings.TrimPrefix(zone[3:], ":")
	if len(minutes) < 2 || twoDigits(zone[1:]) > 23 || twoDigits(minutes) > 59 {
		return seconds, i
	}
	offset := twoDigits(zone[1:])*3600 + twoDigits(minutes)*60
	if zone[0] == '-' {
		offset = -offset
	}
	return seconds - offset, len(text) - len(minutes) + 2
}

func skipFraction(text string, i int) int {
	if i < len(text) && text[i] == '.' {
		for i++; i < len(text) && isDigit(text[i]); {
			i++
		}
	}
	return i
}

const notDigits = 10000 // beyond any part of a date

func twoDigits(text string) int {
	if !isDigit(text[1]) || !isDigit(text[0]) {
		return notDigits
	}
	return int(text[0]-'0')*10 + int(text[1]-'0')
}

func fourDigits(text string) int { return twoDigits(text)*100 + twoDigits(text[2:]) }

func month(name string) int {
	// The sum of its last two letters is different for each month.
	const names, bySum = "...JanFebMarAprMayJunJulAugSepOctNovDec", "@GDF@K@BL@@@@@@A@@@C@I@J@@E@H@@@"
	number := int(bySum[(name[1]+name[2])%32] - '@')
	if name != names[3*number:3*number+3] {
		return 0
	}
	return number
}

// days counts from 1970, and returns 0 for what is no date.
func days(year, month, day int) int {
	if year < 1971 || year > 2286 || month < 1 || month > 12 || day < 1 || day > 31 {
		return 0
	}
	// With years that start in March, the leap day comes last.
	if month -= 3; month < 0 {
		year, month = year-1, month+12
	}
	return year*365 + year/4 - year/100 + year/400 + (153*month+2)/5 + day - 719469
}

// FormatTime writes a time as 2006-01-02T15:04:05Z, and 0 as "".
func FormatTime(seconds int) string {
	if seconds <= 0 {
		return ""
	}
	day, year, month := seconds/Day, 1970+seconds/Day/365, 12
	for year > 1971 && (year > 2286 || days(year, 1, 1) > day) {
		year--
	}
	for month > 1 && days(year, month, 1) > day {
		month--
	}
	text := []byte("0000-00-00T00:00:00Z")
	for i, part := range [...]int{year / 100, year % 100, month, max(day-days(year, month, 1), 0) + 1, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60} {
		at := max(3*i-1, 0)
		text[at], text[at+1] = byte('0'+part/10), byte('0'+part%10)
	}
	return string(text)
}
