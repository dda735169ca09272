package calendar

import (
	"archive/zip"
	"io/fs"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/test/nodeeval"
)

// zoneFiles opens the TZif files that come with Go.
func zoneFiles(t *testing.T) *zip.ReadCloser {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	require.NoError(t, err)
	files, err := zip.OpenReader(strings.TrimSpace(string(root)) + "/lib/time/zoneinfo.zip")
	require.NoError(t, err)
	t.Cleanup(func() { files.Close() })
	return files
}

func loadZone(t *testing.T, files fs.FS, name string) (*Zone, []byte) {
	data, err := fs.ReadFile(files, name)
	require.NoError(t, err)
	z := &Zone{Name: []byte(name)}
	require.True(t, z.Load(data), name)
	return z, data
}

func TestOffsetsAgreeWithGo(t *testing.T) {
	files, random := zoneFiles(t), rand.New(rand.NewPCG(1, 2))
	for _, file := range files.File {
		z, data := loadZone(t, files, file.Name)
		location, err := time.LoadLocationFromTZData(file.Name, data)
		require.NoError(t, err)
		for range 40 {
			moment := time.Unix(random.Int64N(8e9)-3e9, 0).In(location)
			start, _ := moment.ZoneBounds()
			for _, at := range []time.Time{moment, start.In(location), start.In(location).Add(-time.Millisecond)} {
				if _, want := at.Zone(); int64(want)*1000 != z.Offset(at.UnixMilli()) {
					t.Fatalf("%s at %v: %d", file.Name, at, z.Offset(at.UnixMilli()))
				}
			}
		}
		assert.False(t, z.Load(data[:len(data)/2]), file.Name)
	}
}

func TestRules(t *testing.T) {
	july := time.Date(2024, 7, 1, 0, 0, 0, 0, time.UTC).UnixMilli()
	for text, minutes := range map[string]int64{
		"JST-9": 540, "<-0330>3:30": -210, "EST5EDT": -240, "AAA0BBB-2,J60,J182/3": 120, "AAA0BBB,59,181": 0, "EST5EDT,0/0,J365/25": -240,
	} {
		var z Zone
		require.True(t, z.LoadRule([]byte(text)), text)
		assert.Equal(t, minutes*60000, z.Offset(july), text)
	}
	for _, text := range []string{"", "Europe/Paris", "EST", "EST5EDT,M13.1.0,M1.1.0", "EST5EDT,M3.2.0", "<AAA5"} {
		assert.False(t, new(Zone).LoadRule([]byte(text)), text)
	}
}

func TestFormatsAndLocalTimesAgreeWithNode(t *testing.T) {
	files, random := zoneFiles(t), rand.New(rand.NewPCG(3, 4))
	var inputs [][]any
	var got [][]string
	for _, name := range strings.Fields("UTC America/New_York Europe/London Europe/Dublin Asia/Kolkata Australia/Lord_Howe America/Sao_Paulo Pacific/Apia Europe/Istanbul Etc/GMT-3") {
		z, _ := loadZone(t, files, name)
		for i := range 900 {
			at := random.Int64N(7e12) - 3e12
			if p := z.periodAt(at); i%3 == 0 && p.until != forever {
				at = p.until*1000 + p.offset*1000 + (random.Int64N(9)-4)*1800000
			} else if i%3 == 1 {
				at = (random.Int64N(2*maxTime) - maxTime) >> random.IntN(8)
			}
			inputs = append(inputs, []any{name, at})
			got = append(got, []string{
				string(AppendISO(nil, at)), string(AppendUTC(nil, at)), string(z.AppendDateTime(nil, at)), nodeeval.Bits(TimeClip(z.UTC(float64(at)))),
			})
		}
	}
	want := nodeeval.Map[[]string](t, `([zone, at]) => {
		if (process.env.TZ !== zone) process.env.TZ = zone;
		const date = new Date(at);
		return [date.toISOString(), date.toUTCString(), date.toString(), toBits(Date.parse(date.toISOString().slice(0, -1)))];
	}`, inputs)
	for i := range want {
		require.Equal(t, want[i], got[i], inputs[i])
	}
}

func TestArithmeticAgreesWithNode(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	inputs := make([][7]float64, 10000)
	for i := range inputs {
		for j := range inputs[i] {
			inputs[i][j] = (random.Float64() - 0.5) * math.Pow10(random.IntN(6+j))
		}
		inputs[i][0] += math.Copysign(100, inputs[i][0])
	}
	for i, want := range nodeeval.Map[string](t, `parts => toBits(Date.UTC(...parts))`, inputs) {
		n := inputs[i]
		require.Equal(t, want, nodeeval.Bits(TimeClip(MakeDate(MakeDay(n[0], n[1], n[2]), MakeTime(n[3], n[4], n[5], n[6])))), n)
	}
}

func TestParseAgreesWithNode(t *testing.T) {
	z, _ := loadZone(t, zoneFiles(t), "America/New_York")
	random := rand.New(rand.NewPCG(7, 8))
	forms := []string{
		"2024|-|03|-|10|T|02|:|30|:|15|.|123|+|05|:|30", "+|002024|-|03|T|24|:|00|:|00|.|000|Z", "2024|-|11|-|03| |01|:|30", "2024|-|02|-|30",
		"Tue|,| |5| |March| |2024| |3|:|04| |PM| |GMT|+|0100| |(CET)", "3|/|5|/|24|,| |12|:|00|:|01| |am| |EST", "Dec| |25", "1999|-|12|-|31|T|23|:|59|-|0800",
	}
	pieces := strings.Split("||| |-|+|:|::|.|/|(|)|T|t|Z|UT|pdt|pm|may|Sept|x|é|\u00a0|\u2028|\n|\x00|0|00|1|12|13|24|31|32|59|60|99|100|0001|000000|275760|0000000001|12345678901", "|")
	inputs := make([]string, 60000)
	for i := range inputs {
		parts := strings.Split(forms[i%len(forms)], "|")
		for range random.IntN(4) {
			at := random.IntN(len(parts))
			parts[at] = parts[at][:len(parts[at])*random.IntN(2)] + pieces[random.IntN(len(pieces))]
		}
		inputs[i] = strings.Join(parts[:min(len(parts), 1+random.IntN(3*len(parts)))], "")
	}
	want := nodeeval.Map[string](t, `(text, i) => (i || (process.env.TZ = "America/New_York"), toBits(Date.parse(text)))`, inputs)
	for i, text := range inputs {
		require.Equal(t, want[i], nodeeval.Bits(Parse(utf16.Encode([]rune(text)), z)), "%q", text)
	}
}
