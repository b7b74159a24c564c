#include <string.h>

char *reverse(char *text) {
    char *end = text + strlen(text);
    for (char *start = text; start < end; start++) {
        char last = *--end;
        *end = *start;
        *start = last;
    }
    return text;
}
