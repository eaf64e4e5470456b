class LaunchError(Exception):
    """Something that the operator can put right, said in one sentence."""
