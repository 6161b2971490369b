package kernels

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAvailableRunsFromGenericToBest(t *testing.T) {
	tiers := Available()
	t.Log("tiers that run here:", tiers)
	if !slices.Equal(tiers, append([]Tier{Generic}, built...)[:len(tiers)]) || tiers[len(tiers)-1] != Best() {
		t.Errorf("Available is %v, and Best %v", tiers, Best())
	}
}

func TestNames(t *testing.T) {
	if got := fmt.Sprint(Auto, Generic, SSE2, SSSE3, AVX2, AVX512, NEON, SIMD128, Tier(9)); got != "auto generic sse2 ssse3 avx2 avx512 neon simd128 Tier(9)" {
		t.Errorf("the names are %q", got)
	}
	for want := Auto; want <= SIMD128+1; want++ {
		name, _ := want.MarshalText()
		var got Tier
		if err := got.UnmarshalText(name); (err == nil) != (want == Auto || slices.Contains(Available(), want)) || err == nil && got != want {
			t.Errorf("%s reads as %v, with error %v", name, got, err)
		}
	}
}

// linuxFlags is each tier's own CPU flags, as Linux spells them.
var linuxFlags = map[Tier][]string{
	SSE2:   {"sse2"},
	SSSE3:  {"pni", "ssse3"},
	AVX2:   {"avx", "avx2"},
	AVX512: {"popcnt", "bmi2", "avx512f", "avx512bw", "avx512vl", "avx512vbmi", "avx512_vbmi2"},
}

// TestNoTierIsSkipped takes a second opinion, because every other test runs just
// the tiers in Available. An emulator shows the host's /proc/cpuinfo, so there
// BLIT8_WANT_TIER names the tier instead.
func TestNoTierIsSkipped(t *testing.T) {
	want := os.Getenv("BLIT8_WANT_TIER")
	if want == "" {
		info, err := os.ReadFile("/proc/cpuinfo")
		if err != nil || strings.Contains(os.Getenv("GODEBUG"), "cpu.") {
			t.Skip("no second opinion on this CPU")
		}
		lacks := func(flag string) bool { return !slices.Contains(strings.Fields(string(info)), flag) }
		tier := Generic
		for _, next := range built {
			if slices.ContainsFunc(linuxFlags[next], lacks) {
				break
			}
			tier = next
		}
		want = tier.String()
	}
	if Best().String() != want {
		t.Errorf("Best is %v, want %s", Best(), want)
	}
}

func TestSwitchesCascade(t *testing.T) {
	if !slices.Contains(built, SSE2) || os.Getenv("BLIT8_WANT_TIER") != "" {
		t.Skip("needs amd64 assembly, and to start itself natively")
	}
	for flag, limit := range map[string]Tier{
		"all": SSE2, "sse3": SSE2, "ssse3": SSE2, "avx": SSSE3, "avx2": SSSE3, "popcnt": AVX2, "bmi2": AVX2, "avx512": AVX2,
		"avx512f": AVX2, "avx512bw": AVX2, "avx512vl": AVX2, "avx512vbmi": AVX2, "avx512vbmi2": AVX2, "aes": AVX512,
	} {
		child := exec.Command(os.Args[0], "-test.run=TestNoTierIsSkipped")
		child.Env = append(os.Environ(), "GODEBUG="+os.Getenv("GODEBUG")+",cpu."+flag+"=off", "BLIT8_WANT_TIER="+min(limit, Best()).String())
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("cpu.%s=off: %v\n%s", flag, err, out)
		}
	}
}
