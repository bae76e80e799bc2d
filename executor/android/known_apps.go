package android

import "slices"

// knownApps holds common apps whose packages do not end in their names, by the letters of the name.
var knownApps = map[string][]string{
	"alipay":          {"com.eg.android.AlipayGphone"},
	"amazon":          {"com.amazon.mShop.android.shopping"},
	"calculator":      {"com.sec.android.app.popupcalculator"},
	"camera":          {"com.google.android.GoogleCamera"},
	"clock":           {"com.android.deskclock", "com.google.android.deskclock", "com.sec.android.app.clockpackage"},
	"dialer":          {"com.android.dialer", "com.google.android.dialer", "com.samsung.android.dialer"},
	"drive":           {"com.google.android.apps.docs"},
	"facebook":        {"com.facebook.katana"},
	"files":           {"com.android.documentsui", "com.google.android.documentsui", "com.sec.android.app.myfiles"},
	"gallery":         {"com.android.gallery3d", "com.sec.android.gallery3d"},
	"gmail":           {"com.google.android.gm"},
	"google":          {"com.google.android.googlequicksearchbox"},
	"googleplay":      {"com.android.vending"},
	"googleplaystore": {"com.android.vending"},
	"messages":        {"com.android.messaging", "com.android.mms", "com.google.android.apps.messaging", "com.samsung.android.messaging"},
	"messaging":       {"com.android.messaging"},
	"messenger":       {"com.facebook.orca"},
	"myfiles":         {"com.sec.android.app.myfiles"},
	"netflix":         {"com.netflix.mediaclient"},
	"phone":           {"com.android.dialer", "com.google.android.dialer", "com.samsung.android.dialer"},
	"playstore":       {"com.android.vending"},
	"reddit":          {"com.reddit.frontpage"},
	"signal":          {"org.thoughtcrime.securesms"},
	"spotify":         {"com.spotify.music"},
	"telegram":        {"org.telegram.messenger"},
	"tiktok":          {"com.zhiliaoapp.musically", "com.ss.android.ugc.trill"},
	"uber":            {"com.ubercab"},
	"wechat":          {"com.tencent.mm"},
	"twitter":         {"com.twitter.android"},
	"x":               {"com.twitter.android"},
	"微信":              {"com.tencent.mm"},
}

// isKnown reports whether a package goes by its name in knownApps alone: com.spotify.music is not "Music".
func isKnown(pkg string) bool {
	for _, packages := range knownApps {
		if slices.Contains(packages, pkg) {
			return true
		}
	}
	return false
}
