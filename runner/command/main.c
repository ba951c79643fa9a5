/* The command line. */
#include <getopt.h>
#include <stdlib.h>

#include "runner/command/command.h"

enum {
    MOST_OPTIONS = 64,
    FIRST_CODE = 256, /* getopt's result for the table's first option */
};

static const char *option_at(const void *list, size_t index)
{
    return ((const struct option_info *)list)[index].name;
}

static const char *command_at(const void *list, size_t index)
{
    return ((const struct command_info *)list)[index].name;
}

static void report_bad_option(int code, char *word)
{
    if (code == ':') {
        vxy_set_error("%s needs a value", word);
    } else if (optopt >= FIRST_CODE) {
        vxy_set_error("%.*s takes no value", (int)strcspn(word, "="), word);
    } else if (optopt) {
        vxy_set_error("unknown option '-%c'; options start with --", optopt);
    } else {
        word[strcspn(word, "=")] = '\0';
        vxy_set_error("unknown option '%s'", word);
        vxy_suggest(word + 2, (struct vxy_names){option_at, option_table});
    }
}

static bool apply_option(const struct option_info *option, char *value, struct options *options)
{
    void *member = (char *)options + option->offset;
    if (option->parse)
        return option->parse(value, member) || VXY_FAIL("--%s: %s", option->name, vxy_error_text());
    *(bool *)member = true;
    return true;
}

static bool parse_options(int argc, char **argv, struct options *options, bool *given)
{
    struct option known[MOST_OPTIONS + 1] = {{}};
    for (int i = 0; i < MOST_OPTIONS && option_table[i].name; i++)
        known[i] = (struct option){option_table[i].name,
                                   option_table[i].value ? required_argument : no_argument, nullptr,
                                   FIRST_CODE + i};
    for (int code;
         !options->help && (code = getopt_long(argc, argv, ":h", known, nullptr)) != -1;) {
        if (code == 'h') {
            options->help = true;
        } else if (code < FIRST_CODE) {
            report_bad_option(code, argv[optind - 1]);
            return false;
        } else if (!apply_option(&option_table[code - FIRST_CODE], optarg, options)) {
            return false;
        } else {
            given[code - FIRST_CODE] = true;
        }
    }
    return true;
}

static enum status dispatch(int argc, char **argv, struct options *options)
{
    bool given[MOST_OPTIONS] = {false};
    if (!parse_options(argc, argv, options, given))
        return STATUS_USAGE;
    if (options->version) {
        puts("vxlite " VXL_VERSION);
        return STATUS_OK;
    }
    bool wants_help = options->help || (optind < argc && strcmp(argv[optind], "help") == 0);
    if (wants_help || optind == argc) {
        print_help(wants_help ? stdout : stderr);
        return wants_help ? STATUS_OK : STATUS_USAGE;
    }
    ptrdiff_t found =
        vxy_find("command", argv[optind], (struct vxy_names){command_at, command_table});
    if (found < 0)
        return STATUS_USAGE;
    const struct command_info *command = &command_table[found];
    for (size_t i = 0; i < MOST_OPTIONS; i++) {
        if (given[i] && !takes_option(command, &option_table[i])) {
            vxy_set_error("%s does not take --%s", command->name, option_table[i].name);
            return STATUS_USAGE;
        }
    }
    options->words = argv + optind + 1;
    options->word_count = argc - optind - 1;
    return check_device_option(options) ? command->run(options) : STATUS_USAGE;
}

int main(int argc, char **argv)
{
    struct options options = {.settings = calloc(argc + 1, sizeof *options.settings),
                              .views = calloc(argc + 1, sizeof *options.views),
                              .dumps.names = calloc(argc + 1, sizeof *options.dumps.names),
                              .dumps.files = calloc(argc + 1, sizeof *options.dumps.files)};
    enum status status = STATUS_FAILED;
    if (vxy_allocated(options.settings) && vxy_allocated(options.views) &&
        vxy_allocated(options.dumps.names) && vxy_allocated(options.dumps.files))
        status = dispatch(argc, argv, &options);
    free(options.settings);
    free(options.views);
    free(options.dumps.names);
    free(options.dumps.files);
    if (status == STATUS_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        vxy_set_error("standard output: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    /* A failed run's message starts with its file, as a compiler's does, for editors to jump to. */
    if (status == STATUS_FAILED && *vxy_error_text())
        fprintf(stderr, "%s\n", vxy_error_text());
    else if (status == STATUS_USAGE && *vxy_error_text())
        fprintf(stderr, "vxlite: %s\nTry 'vxlite --help'.\n", vxy_error_text());
    return (int)status;
}
