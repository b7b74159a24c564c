#ifndef RUNTIME_GBDK_VERSION_H
#define RUNTIME_GBDK_VERSION_H

/* The GBDK release whose API the runtime follows. */
#define __GBDK_VERSION 440

/* Real GBDK does not define this. */
#define GBFORGE_RUNTIME 1

#endif
