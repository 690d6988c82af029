; pool_config.h for sdasz80, which has no preprocessor. Keep the two in step.
FIXED_SHIFT = 8
POOL_CAPACITY = 256
FIELD_MAX_X = 191
FIELD_MAX_Y = 191
SPRITE_OTHERS = 64
POOL_STEERING = 0
POOL_TOUCH = 0
POOL_MASKED_MAX = 3200
