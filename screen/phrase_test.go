package screen

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLikeness(t *testing.T) {
	for _, c := range []struct {
		target, shown string
		want          likeness
	}{
		{"Sign in", "SIGN  IN", identical},
		{"Add to basket", "Addtobasket", identical},
		{"Straße", "STRASSE", identical},
		{"café", "cafe\u0301", identical},
		{"don't", "Don’t", identical},
		{"-5", "−5", identical},
		{"3/25", "3 / 25", identical},
		{"ＯＫ", "ok", identical},
		{"+", "+", identical},
		{"<", "<", identical},
		{"Wi-Fi", "Wi‑Fi\u200e", identical},
		{"Saved", "Saved!", undecorated},
		{"Loading", "Loading…", undecorated},
		{"Name", "Name: *", undecorated},
		{"Next", "Next >", undecorated},
		{"New note", "+ New note", undecorated},
		{"Done", "🎉 Done", undecorated},
		{"WiFi", "Wi-Fi", undecorated},
		{"Claim", "CIaim", lookAlike},
		{"All", "AII", lookAlike},
		{"inbox", "lnbox", lookAlike},
		{"mail", "MAlL", lookAlike},
		{"SignIn", "Signln", lookAlike},
		{"100", "1OO", lookAlike},
		{"Game", "Garne", lookAlike},
		{"Return", "Retum", lookAlike},
		{"Старт", "Cтapт", lookAlike},
		{"Delete", "Delete account", unlike},
		{"Saved", "Not saved", unlike},
		{"Level 1", "Level 17", unlike},
		{"1.5", "15", unlike},
		{"15", "1 5", unlike},
		{"15", "l.5", unlike},
		{"1.5", "1,5", unlike},
		{"5", ".5", unlike},
		{"5", "-5", unlike},
		{"5", "+5", unlike},
		{"5", "5%", unlike},
		{"$5", "€5", unlike},
		{"$5", "-$5", unlike},
		{"< 5", "> 5", unlike},
		{"+", "-", unlike},
		{"<", ">", unlike},
		{"...", "!", unlike},
		{"C", "C++", unlike},
		{"A", "A-", unlike},
		{"+ Speed", "- Speed", unlike},
		{"5 💎", "5 🪙", unlike},
		{"Mail", "Mall", unlike},
		{"Fall", "FAIL", unlike},
		{"Fall", "Fail", unlike},
		{"Sell", "5ell", unlike},
		{"resume", "résumé", unlike},
		{"102", "10²", unlike},
		{"$499", "$4⁹⁹", unlike},
		{"2 3", "2*3", unlike},
		{"5 10", "5~10", unlike},
		{"2 1/2", "2½", identical},
		{"m2", "m²", identical},
		{"", "", unlike},
	} {
		shown, target := newPhrase(c.shown), newPhrase(c.target)
		if got := shown.likeness(target, true); got != c.want {
			t.Errorf("%q in OCR's %q: likeness %d, want %d", c.target, c.shown, got, c.want)
		}
		if got := shown.likeness(target, false); c.want == lookAlike && got != unlike {
			t.Errorf("%q matched the tree's %q", c.target, c.shown)
		}
	}
}

func TestWords(t *testing.T) {
	for _, c := range []struct{ target, shown, want string }{
		{"level", "Next Level: 3", "Level"},
		{"terms of use", "I accept the Terms of Use.", "Terms of Use"},
		{"go", "Go, go, gone", "Go|go"},
		{"3", "3/25", "3"},
		{"5", "Pay $5 now", "5"},
		{"设置", "打开设置页面", "设置"},
		{"Level 1", "Level 17", ""},
		{"save", "Saved", ""},
		{"can", "You can't", ""},
		{"refundable", "non-refundable", ""},
		{"5", "1.5 or -5 or 1,5 or 15", ""},
		{"か", "がっこう", ""},
		{"하", "한국", ""},
	} {
		var got []string
		for _, found := range newPhrase(c.shown).words(newPhrase(c.target), true) {
			got = append(got, string([]rune(c.shown)[found.from:found.to]))
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.target, c.shown, got, c.want)
		}
	}
}

func TestDifferentNumbersNeverMatch(t *testing.T) {
	number := rapid.StringMatching(`[-+]?[$€]?[0-9]{1,2}([., :/][0-9]{1,2})?%?`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := number.Draw(t, "a"), number.Draw(t, "b")
		if matched := newPhrase("Total "+a).likeness(newPhrase("total "+b), true) != unlike; matched != (a == b) {
			t.Fatalf("%q and %q: matched is %v", a, b, matched)
		}
	})
}

func TestCaseAndSpacingNeverMatterAndAnotherWordAlwaysDoes(t *testing.T) {
	word := rapid.StringMatching(`[a-zéяω]{1,8}`)
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 1, 4).Draw(t, "words")
		target := newPhrase(strings.Join(words, " "))
		shown := strings.ToUpper(strings.Join(words, rapid.SampledFrom([]string{"", "  ", "\u00a0", "\n"}).Draw(t, "space")))
		if newPhrase(shown).likeness(target, false) != identical {
			t.Fatalf("%q does not match", shown)
		}
		if longer := shown + " " + word.Draw(t, "extra"); newPhrase(longer).likeness(target, true) != unlike {
			t.Fatalf("%q matches", longer)
		}
	})
}
