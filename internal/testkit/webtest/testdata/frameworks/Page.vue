<script setup lang="ts">
import "flint-game/vue";
import { ref } from "vue";

defineProps<{ src: string }>();
const scene = ref(""), paused = ref(true);
</script>

<template>
  <flint-game :src="src" scene="hall" :seed="7" :paused="paused" record="" @flint-ready="scene = $event.detail.scene" />
  <button @click="paused = false">{{ scene }}</button>
  <!-- @vue-expect-error The types know the attributes. -->
  <flint-game v-if="false" loading="soon" />
</template>
