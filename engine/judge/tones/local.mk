libengine_a_SOURCES += \
  engine/judge/tones/baseband.cpp engine/judge/tones/baseband.h \
  engine/judge/tones/blanks.cpp engine/judge/tones/blanks.h \
  engine/judge/tones/bursts.cpp engine/judge/tones/bursts.h \
  engine/judge/tones/description.cpp engine/judge/tones/description.h \
  engine/judge/tones/follow.cpp engine/judge/tones/follow.h \
  engine/judge/tones/joining.cpp engine/judge/tones/joining.h \
  engine/judge/tones/line_fit.cpp engine/judge/tones/line_fit.h \
  engine/judge/tones/loud_tones.cpp engine/judge/tones/loud_tones.h \
  engine/judge/tones/median.h \
  engine/judge/tones/noise_floor.cpp engine/judge/tones/noise_floor.h \
  engine/judge/tones/peak_judge.cpp engine/judge/tones/peak_judge.h \
  engine/judge/tones/piece.h \
  engine/judge/tones/plane.cpp engine/judge/tones/plane.h \
  engine/judge/tones/profile.cpp engine/judge/tones/profile.h \
  engine/judge/tones/stft.cpp engine/judge/tones/stft.h \
  engine/judge/tones/taylor_tree.h \
  engine/judge/tones/time_on.cpp engine/judge/tones/time_on.h \
  engine/judge/tones/tone_finder.cpp engine/judge/tones/tone_finder.h \
  engine/judge/tones/track_sums.cpp engine/judge/tones/track_sums.h
