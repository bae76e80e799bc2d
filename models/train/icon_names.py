"""Which icons of the public families show which of our names. screen/icon_names.go lists the same names."""

import re

# Words that say how an icon is drawn, not what it shows.
STYLE_WORDS = """outline outlined outlinerounded fill filled solid bold light thin thick regular round rounded sharp
    line linear duotone twotone baseline broken alt o sm lg small big large mini medium simple variant short long
    compact circle circled square box ios md android one two three four 1 2 3 4 5 10 12 16 20 24 28 32 48
    new classic""".split()  # noqa: SIM905

SHOWN_BY = {
    "add": "add plus",
    "attach": "attach attachment paperclip paper-clip attach-file",
    "back": "arrow-back arrow-left chevron-left chevron-back angle-left left-arrow keyboard-arrow-left navigate-before"
    " keyboard-backspace nav-arrow-left arrow-left-s west left arrow-narrow-left caret-left caret-back",
    "backspace": "backspace delete-left delete-back",
    "bag": "shopping-bag bag handbag local-mall",
    "bluetooth": "bluetooth",
    "bookmark": "bookmark bookmark-border",
    "calendar": "calendar calendar-today calendar-month calendar-days calendar-blank calendar-ltr event date-range",
    "camera": "camera photo-camera camera-alt",
    "cart": "cart shopping-cart",
    "chat": "chat message comment chat-bubble chatbubble chat-dots message-dots comment-dots chat-text message-text"
    " chatbox sms chat-bubble-left chat-left chat-bubble-oval-left chatbubble-ellipses",
    "check": "check checkmark done check-mark",
    "clock": "clock time schedule access-time",
    "close": "close x xmark x-mark times dismiss clear multiply window-close cancel highlight-off",
    "cloud": "cloud cloud-queue",
    "copy": "copy content-copy clone document-duplicate file-copy",
    "crown": "crown",
    "delete": "delete trash trash-can delete-bin trash-bin trash-bin-trash trash-bin-minimalistic delete-forever",
    "dislike": "thumb-down thumbs-down hand-thumbs-down hand-thumb-down thumb-dislike hand-thumbsdown thumbsdown",
    "down": "arrow-down chevron-down angle-down caret-down expand-more keyboard-arrow-down arrow-drop-down"
    " arrow-downward nav-arrow-down arrow-down-s down down-arrow menu-down",
    "download": "download file-download get-app arrow-download arrow-down-tray tray-arrow-down save-alt",
    "edit": "edit pencil pen create mode-edit square-pen pen-to",
    "eye": "eye visibility eye-open remove-red-eye preview-open",
    "eye_off": "eye-off eye-slash visibility-off eye-invisible view-off",
    "fast_forward": "fast-forward play-forward player-track-next",
    "favorite": "heart favorite-border",
    "file": "file document file-text document-text description insert-drive-file file-earmark file-lines",
    "filter": "filter funnel filter-list tune sliders sliders-horizontal adjustments adjustments-horizontal options"
    " list-filter settings-adjust",
    "flag": "flag",
    "folder": "folder folder-open",
    "forward": "arrow-forward arrow-right chevron-right chevron-forward angle-right right-arrow keyboard-arrow-right"
    " navigate-next nav-arrow-right arrow-right-s east right arrow-narrow-right",
    "fullscreen": "fullscreen full-screen corners-out full-screen-maximize arrows-fullscreen arrows-out",
    "gift": "gift card-giftcard",
    "globe": "globe earth world global public",
    "grid": "grid apps grid-view layout-grid view-grid squares-four squares-2x2 th th-large dots-nine",
    "help": "help question question-mark",
    "history": "history clock-counter-clockwise clock-rotate-left clock-history",
    "home": "home house house-door house-chimney",
    "image": "image photo picture insert-photo media-image",
    "info": "info information",
    "key": "key vpn-key",
    "like": "thumb-up thumbs-up hand-thumbs-up hand-thumb-up thumb-like hand-thumbsup thumbsup",
    "link": "link insert-link",
    "list": "list-ul list-bullet list-bullets format-list-bulleted list-unordered unordered-list list-bulleted",
    "location": "location map-pin map-marker location-on place location-dot geo location-pin map-point environment",
    "lock": "lock lock-closed locked",
    "logout": "logout log-out sign-out exit-to-app right-from-bracket",
    "mail": "mail email envelope",
    "map": "map map-trifold",
    "menu": "menu bars hamburger-menu dehaze three-bars hamburger-button line-horizontal",
    "microphone": "microphone mic mic-none keyboard-voice",
    "minus": "minus",
    "moon": "moon dark-mode weather-moon half-moon bedtime",
    "more": "more-vert more-horiz more-vertical more-horizontal dots dots-vertical dots-horizontal ellipsis more"
    " ellipsis-vertical ellipsis-horizontal ellipsis-v ellipsis-h dots-three-vertical three-dots three-dots-vertical"
    " overflow-menu-vertical overflow-menu-horizontal kebab-horizontal menu-dots",
    "music": "music music-note musical-note musical-notes music-notes audiotrack",
    "mute": "volume-off volume-x volume-xmark speaker-x speaker-slash speaker-x-mark speaker-mute",
    "notifications": "bell notifications notifications-none",
    "pause": "pause player-pause",
    "people": "users people user-group account-multiple account-group user-multiple users-group",
    "phone": "call telephone phone local-phone",
    "play": "play play-arrow player-play",
    "power": "power power-settings shut-down poweroff",
    "print": "print printer",
    "qr": "qr-code qrcode",
    "redo": "redo arrow-redo arrow-forward-up arrow-uturn-right arrow-go-forward arrow-u-up-right",
    "refresh": "refresh reload sync arrow-clockwise arrows-clockwise rotate-cw refresh-cw refresh-ccw arrow-path replay"
    " autorenew cached arrow-sync rotate-right arrow-rotate-right arrows-rotate restart renew arrow-repeat"
    " arrow-counterclockwise arrow-counter-clockwise rotate-ccw",
    "rewind": "rewind fast-rewind play-back player-track-prev",
    "save": "save floppy-disk floppy content-save device-floppy diskette",
    "search": "search magnify magnifying-glass magnifer magnifier",
    "send": "send paper-plane paper-airplane send-plane paper-plane-right paper-plane-tilt send-horizontal",
    "settings": "settings setting cog gear cog-6-tooth cog-8-tooth gear-six",
    "share": "share share-nodes share-network share-android",
    "shield": "shield",
    "shuffle": "shuffle arrows-shuffle arrow-shuffle random",
    "skip_next": "skip-next skip-forward player-skip-forward play-skip-forward forward-step skip-end step-forward",
    "skip_previous": "skip-previous skip-back player-skip-back play-skip-back backward-step skip-start step-backward",
    "sort": "sort sort-ascending sort-descending arrow-sort swap-vert arrows-sort arrow-up-down sort-amount-down",
    "star": "star star-border grade star-rate",
    "sun": "sun light-mode sunny wb-sunny weather-sunny sun-light",
    "tag": "pricetag price-tag local-offer sell tag",
    "trophy": "trophy emoji-events",
    "undo": "undo arrow-undo arrow-back-up arrow-uturn-left arrow-go-back arrow-u-up-left",
    "up": "arrow-up chevron-up angle-up caret-up expand-less keyboard-arrow-up arrow-drop-up arrow-upward"
    " nav-arrow-up arrow-up-s up up-arrow menu-up",
    "upload": "upload file-upload arrow-upload arrow-up-tray tray-arrow-up",
    "user": "user person account perm-identity",
    "video": "video videocam video-camera camera-video",
    "volume": "volume-up volume-high speaker-high speaker-wave volume-loud sound-high volume-full volume-down",
    "warning": "warning alert-triangle exclamation-triangle triangle-alert triangle-exclamation exclamation error",
    "wifi": "wifi wifi-high",
    "zoom_in": "zoom-in magnify-plus magnifying-glass-plus search-plus",
    "zoom_out": "zoom-out magnify-minus magnifying-glass-minus search-minus",
}
NAME_OF = {alias: name for name, aliases in SHOWN_BY.items() for alias in aliases.split()}
# These look too like a named icon or a toggle to be taught as something else.
LOOK_ALIKES = {
    "cross",
    "reorder",
    "loop",
    "adjust",
    "lens",
    "radio",
    "toggle",
    "checkbox",
    "switch",
    "rectangle",
    "stop",
    "record",
    "tick",
}
NAMED_WORDS = {word for alias in NAME_OF for word in alias.split("-")} | LOOK_ALIKES
# One of these beside another word makes a picture of its own: "user-plus" is neither "user" nor "add".
COMPOUND = re.compile(r"^(user|account|person|playlist|table|database|book|clipboard|text|format|align|layout|chart)-")
UNNAMED = ""
# Where a family draws something else under a usual word.
EXCEPTIONS = {
    ("lucide", "delete"): "backspace",
    ("ic", "remove"): "minus",
    ("material-symbols", "remove"): "minus",
    ("bi", "list"): "menu",
    ("ph", "list"): "menu",
    ("ic", "favorite"): "favorite",
    ("material-symbols", "favorite"): "favorite",
    ("ic", "more"): None,
    ("material-symbols", "more"): None,
    ("ic", "tag"): None,
    ("material-symbols", "tag"): None,
    ("tabler", "arrow-back"): "undo",
    ("tabler", "arrow-forward"): "redo",
    ("ic", "power"): None,
    ("material-symbols", "power"): None,
}


def subject(icon: str) -> str:
    return "-".join(word for word in icon.split("-") if word not in STYLE_WORDS)


def name_of(family: str, icon: str) -> str | None:
    """Our name for a family's icon, UNNAMED when it surely shows something else, and None when that is in doubt."""
    shown = subject(icon)
    if (family, shown) in EXCEPTIONS:
        return EXCEPTIONS[family, shown]
    if shown in NAME_OF:
        return NAME_OF[shown]
    if shown and (COMPOUND.match(shown) or not NAMED_WORDS & set(shown.split("-"))):
        return UNNAMED
    return None
