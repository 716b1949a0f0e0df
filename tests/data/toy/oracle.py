from sklearn.metrics import max_error

ANSWERS = {"max_error": lambda **fields: {"value": float(max_error(**fields))}}
