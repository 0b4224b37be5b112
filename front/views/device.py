"""What a browser's scripts ask before they send what they kept: who is here now?"""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.players import current_player
from accounts.preferences import preferences_of
from front.device_words import device_words


@require_safe
@never_cache
@ensure_csrf_cookie
def device(request: HttpRequest) -> JsonResponse:
    player = current_player(request)
    return JsonResponse(
        {
            "player": str(player.pk) if player else None,
            "is_guest": player is not None and player.user_id is None,
            "preferences": preferences_of(player),
            "words": device_words(),
        }
    )
