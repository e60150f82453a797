#include "tools/common/split_flags.h"

#include "tools/common/flag_readers.h"

namespace starsieve {
namespace {

void add_telescope(CLI::App& app, Telescope& telescope) {
  app.add_option("--telescope", telescope.name, "Its name (default: the recording's)");
  add_read(app, "--ra", telescope.ra, number_within(0, 24), "HOURS",
           "Right ascension at the start (default: the recording's, or unknown)");
  add_read(app, "--dec", telescope.dec, number_within(-90, 90), "DEGREES",
           "Declination (default: the recording's, or unknown)");
  add_read(app, "--beam-width", telescope.beam_width, number_within(kNarrowestBeam, kWidestBeam),
           "DEGREES", "At half power (default: the recording's, or 1)");
  app.add_flag("--drift-scan", telescope.drift_scan,
               "The dish is fixed and the sky turns (default: it stares at one spot)");
}

void add_depth(CLI::App& app, SplitOptions& options) {
  constexpr double kFastestDrift = 10'000;  // Hz/s
  constexpr double kFewestFalseAlarms = 1e-12;
  CLI::Option* depth =
      add_read(app, "--depth", options.depth, either("quick", Depth::quick, "deep", Depth::deep),
               "quick|deep",
               options.depth ? "Spectra of about 1.7 s (the default), or of about 13 s"
                             : "Make the survey's workunits, which ask for tones only");
  for (CLI::Option* option :
       {add_read(app, "--max-drift", options.max_drift, number_within(0, kFastestDrift), "HZ/S",
                 "The fastest drift of a tone, up or down (default: 20)"),
        add_read(app, "--false-alarms", options.false_alarms,
                 number_within(kFewestFalseAlarms, kMostTones), "COUNT",
                 "How many tones noise alone may give in all (default: 0.1)")}) {
    if (!options.depth) option->needs(depth);
  }
}

}  // namespace

const char* const kRecordingHelp =
    R"(RECORDING is SigMF (.sigmf-meta, .sigmf-data or an archive), GUPPI RAW (any of its files), a
two-channel WAV or RF64 file, raw I/Q, or - for standard input. Flags outrank the metadata, and that
the file's name as Gqrx, SDR#, HDSDR, SDRuno, SDR++ and KiwiSDR write it. HZ may end in k, M or G.
When reading from a pipe, Ctrl-C ends the recording and keeps what has arrived.)";

void add_split_flags(CLI::App& app, SplitOptions& options) {
  RecordingFlags& flags = options.flags;
  add_depth(app, options);
  app.add_option("--format", flags.format,
                 "cf32, ci16, ci8, cu8, another SigMF type, wav, sigmf or guppi");
  add_read(app, "--sample-rate,--rate", flags.sample_rate, read_hertz, "HZ",
           "Complex samples a second");
  add_read(app, "--frequency,--freq", flags.frequency, read_hertz, "HZ",
           "On the sky, at the centre of the band");
  add_read(app, "--time", flags.time, read_time_or_now, "UTC",
           "Of the first sample: 2026-03-01T21:30:00Z, or now");
  app.add_flag("--swap-iq", options.swap_iq, "Q comes first, which mirrors the band");
  add_read(app, "--band", options.band, read_band, "LOW:HIGH", "Keep only these sky frequencies");
  add_telescope(app, options.telescope);
  app.add_option("--name", options.name, "Starts each workunit's name (default: the recording's)");
  add_storage(app, options.bits, options.depth ? "16" : "8, or 16 with --depth", options.encoding);
  add_overrides(app, options.overrides);
}

}  // namespace starsieve
